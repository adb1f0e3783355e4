// Who may call the server, and what they may ask of it.
import { createHash, randomBytes, timingSafeEqual } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { isIPv4, isIPv6 } from "node:net";
import { PipitError } from "../../bindings/error.js";
import { oneLine } from "../printable.js";
import { HttpFailure } from "./failure.js";
import type { AccessOptions } from "./types.js";

const LOOPBACK_NAMES = ["localhost", "127.0.0.1", "[::1]"];

const isLoopback = (host: string) => host === "localhost" || host === "::1" || (isIPv4(host) && /^127\./.test(host));
const digest = (text: string) => createHash("sha256").update(text).digest();
const parseUrl = (text: string) => (URL.canParse(text) ? new URL(text) : undefined);

/** As it stands in a URL. */
export const hostInUrl = (host: string) => (isIPv6(host) ? `[${host}]` : host);

function invalidOption(message: string): never {
  throw new PipitError("invalid-option", message);
}

function hostName(host: string): string {
  const url = parseUrl(`http://${hostInUrl(host)}`);
  if (url && !host.includes("/")) return url.hostname;
  return invalidOption(`"${host}" is not a host. Give a name or an address, such as 127.0.0.1.`);
}

function chooseToken(given = process.env.PIPIT_TOKEN || randomBytes(24).toString("base64url")): string {
  const token = String(given).trim();
  if (typeof given === "string" && /^[!-~]+$/.test(token)) return token;
  return invalidOption("The token (PIPIT_TOKEN) must be one word of ASCII characters.");
}

export class Access {
  readonly host: string;
  readonly token: string | undefined;
  readonly write: boolean;
  readonly #names: string[];

  constructor({ host = "127.0.0.1", token, auth = true, write = auth, allowedHosts = [] }: AccessOptions) {
    if (typeof auth !== "boolean" || typeof write !== "boolean") invalidOption("auth and write must be booleans.");
    this.#names = [...LOOPBACK_NAMES, ...[host, ...allowedHosts].map(hostName)];
    if (!auth && !isLoopback(host)) {
      invalidOption(`A server on ${host} can be reached from other machines, so it needs a token.`);
    }
    this.host = host;
    this.token = auth ? chooseToken(token) : undefined;
    this.write = write;
  }

  /** Keeps web pages out, also one whose own name has been pointed at this machine. */
  checkSite({ headers: { host = "", origin }, socket }: IncomingMessage): void {
    const name = parseUrl(`http://${host}`)?.hostname ?? "";
    const arrivedAt = hostInUrl(socket.localAddress?.replace(/^::ffff:/, "") ?? this.host);
    if (name !== arrivedAt && !this.#names.includes(name)) {
      const message = `This server does not answer to "${oneLine(host, 80)}". Its owner can allow that with --allow-host.`;
      throw new HttpFailure(403, "foreign-host", message);
    }
    if (origin !== undefined && parseUrl(origin)?.host !== host.toLowerCase()) {
      const message = `Pages from "${oneLine(origin, 80)}" may not call this server. Call it from your own backend.`;
      throw new HttpFailure(403, "foreign-origin", message);
    }
  }

  checkToken({ headers }: IncomingMessage): void {
    if (this.token === undefined) return;
    const given = /^Bearer +(\S+)$/i.exec(headers.authorization ?? "")?.[1];
    if (given && timingSafeEqual(digest(given), digest(this.token))) return;
    const cause = given ? "The token is wrong." : "There is no token.";
    const message = `${cause} Send "Authorization: Bearer TOKEN", with PIPIT_TOKEN or the one that the server printed.`;
    throw new HttpFailure(401, "bad-token", message, { "www-authenticate": "Bearer" });
  }

  checkWrite(): void {
    if (this.write) return;
    const message = "This server is read-only. Leave out allow_write, or start the server with --write.";
    throw new HttpFailure(403, "read-only", message);
  }
}
