import { once } from "node:events";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import type { CodingAgent } from "../../bindings/coding/agent.js";
import { messageOf, PipitError } from "../../bindings/error.js";
import { Access, hostInUrl } from "./access.js";
import { Runs } from "./runs.js";
import type { AccessOptions } from "./types.js";

export type { RunReply } from "./report.js";
export type { RunRequest } from "./types.js";

export interface ServeOptions extends AccessOptions {
  /** Its settings apply to every request, except `write`, which only a request can turn on. */
  agent: CodingAgent;
  /** The default is 8765. 0 takes any free port. */
  port?: number;
  /** Is given a line as each run starts and ends. */
  log?: (line: string) => void;
}

export interface PipitServer {
  /** Such as "http://127.0.0.1:8765". */
  readonly url: string;
  /** Undefined when `auth` is false. */
  readonly token: string | undefined;
  /** Whether a request may set `allow_write`. */
  readonly write: boolean;
  /** Aborts the runs in progress, and resolves when they have ended and the port is free. */
  close(): Promise<void>;
}

/** For a request to arrive whole. A run may take any time. */
const REQUEST_TIMEOUT_MS = 30_000;
const LAST_REPLY_MS = 500;
const ANY_ADDRESS = ["0.0.0.0", "::"];

/** Serves a coding agent over HTTP, and resolves once it is listening. */
export async function serve({ agent, port = 8765, log = () => {}, ...options }: ServeOptions): Promise<PipitServer> {
  if (typeof agent?.run !== "function" || !agent.workspace) {
    throw new PipitError("invalid-option", "serve needs a CodingAgent: serve({ agent }).");
  }
  const access = new Access(options);
  const runs = new Runs(agent, log);
  // Whoever imports only `nodeWorkspace` does not wait for these.
  const [{ createServer }, { requestListener }] = await Promise.all([import("node:http"), import("./app.js")]);
  const server = createServer({ requestTimeout: REQUEST_TIMEOUT_MS }, requestListener(access, runs));
  const address = await listen(server, access.host, port);
  const host = ANY_ADDRESS.includes(access.host) ? "127.0.0.1" : hostInUrl(access.host);
  return {
    url: `http://${host}:${address.port}`,
    token: access.token,
    write: access.write,
    async close() {
      const closed = new Promise((resolve) => server.close(resolve));
      await runs.stop();
      const cutOff = setTimeout(() => server.closeAllConnections(), LAST_REPLY_MS);
      await closed;
      clearTimeout(cutOff);
    },
  };
}

async function listen(server: Server, host: string, port: number): Promise<AddressInfo> {
  try {
    await once(server.listen({ host, port }), "listening");
    return server.address() as AddressInfo;
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code === "EADDRINUSE") {
      throw new PipitError("busy", `Port ${port} is in use. Choose another, or 0 for any free one.`, { cause });
    }
    throw new PipitError("invalid-option", `Cannot listen on ${host}, port ${port}: ${messageOf(cause)}`, { cause });
  }
}
