// Reads the body of a request to run a task.
import type { IncomingMessage } from "node:http";
import { messageOf } from "../../bindings/error.js";
import { oneLine } from "../printable.js";
import { HttpFailure } from "./failure.js";
import type { RunRequest } from "./types.js";

const MAX_BODY_BYTES = 2 ** 20;

type Rule = [wanted: string, fits: (value: unknown) => boolean];

const SWITCH: Rule = ["true or false", (value) => typeof value === "boolean"];
const FIELDS = new Map<string, Rule>([
  ["task", ["text that says what to do", (value) => typeof value === "string" && value.trim() !== ""]],
  ["allow_write", SWITCH],
  ["edit_tests", SWITCH],
  ["context", ["text", (value) => typeof value === "string"]],
  ["max_steps", ["a whole number, 0 or more", (value) => Number.isInteger(value) && Number(value) >= 0]],
  ["stream", SWITCH],
]);

const invalid = (message: string) => new HttpFailure(400, "invalid-request", message);

export async function readRunRequest(incoming: IncomingMessage): Promise<RunRequest> {
  if (!/^application\/json\s*(;|$)/i.test(incoming.headers["content-type"] ?? "")) {
    throw new HttpFailure(415, "not-json", 'The body must be JSON, sent with "Content-Type: application/json".');
  }
  const body = parse(await readBytes(incoming));
  if (typeof body !== "object" || body === null || Array.isArray(body)) {
    throw invalid('The body must be an object, such as {"task": "What does this project do?"}.');
  }
  // Many clients write a field that is not set as null.
  const fields = Object.entries(body).filter(([, value]) => value !== null);
  for (const [name, value] of fields) checkField(name, value);
  if (!fields.some(([name]) => name === "task")) throw invalid('"task" is missing. Say what to do, as text.');
  return Object.fromEntries(fields) as RunRequest;
}

function checkField(name: string, value: unknown): void {
  const rule = FIELDS.get(name);
  if (!rule) throw invalid(`"${oneLine(name, 40)}" is not a field. The fields are ${[...FIELDS.keys()].join(", ")}.`);
  const [wanted, fits] = rule;
  if (!fits(value)) throw invalid(`"${name}" must be ${wanted}.`);
}

function parse(bytes: Uint8Array): unknown {
  try {
    return JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  } catch (error) {
    throw invalid(`The body is not JSON in UTF-8: ${messageOf(error)}`);
  }
}

/** Hono's own limit rebuilds a chunked request, which works only if its Node adapter replaces the global `Request`. */
async function readBytes(incoming: IncomingMessage): Promise<Uint8Array> {
  checkSize(Number(incoming.headers["content-length"]));
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of incoming.iterator({ destroyOnReturn: false })) {
    size += chunk.length;
    checkSize(size);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

function checkSize(bytes: number): void {
  if (bytes > MAX_BODY_BYTES) {
    throw new HttpFailure(413, "limit", "The body is over 1 MiB. Put long text in a file of the project.");
  }
}
