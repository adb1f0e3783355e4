// The routes.
import type { RequestListener } from "node:http";
import { getRequestListener, type HttpBindings } from "@hono/node-server";
import { type Context, Hono } from "hono";
import { streamSSE } from "hono/streaming";
import { messageOf } from "../../bindings/error.js";
import { printableJson } from "../printable.js";
import type { Access } from "./access.js";
import { asFailure, HttpFailure, jsonResponse } from "./failure.js";
import { openapi, RUN_PATH } from "./openapi.js";
import { readRunRequest } from "./request.js";
import type { Runs } from "./runs.js";
import type { RunRequest } from "./types.js";

type Env = { Bindings: HttpBindings };

/** A small model can be silent for longer than clients and proxies wait. */
const KEEP_ALIVE_MS = 15_000;

export function requestListener(access: Access, runs: Runs): RequestListener {
  const app = new Hono<Env>();
  app.use((c, next) => {
    access.checkSite(c.env.incoming);
    return next();
  });
  app.get("/openapi.json", () => jsonResponse(openapi));
  app.post(RUN_PATH, async (c) => {
    access.checkToken(c.env.incoming);
    const request = await readRunRequest(c.env.incoming);
    if (request.allow_write) access.checkWrite();
    runs.checkRoom();
    if (request.stream) return streamRun(c, request, runs);
    const outcome = await runs.start(request, c.env.outgoing);
    return "reply" in outcome ? jsonResponse(outcome.reply) : outcome.failure.response(outcome.progress);
  });
  app.all(RUN_PATH, () => new HttpFailure(405, "wrong-method", "Use POST here.", { allow: "POST" }).response());
  app.notFound(() => new HttpFailure(404, "not-found", `Use POST ${RUN_PATH} or GET /openapi.json.`).response());
  app.onError((error) => asFailure(error).response());

  return getRequestListener(app.fetch, {
    // The application that calls `serve` keeps its own `Request` and `Response`.
    overrideGlobalObjects: false,
    errorHandler: (error) => new HttpFailure(400, "invalid-request", `Bad request: ${messageOf(error)}.`).response(),
  });
}

function streamRun(c: Context<Env>, request: RunRequest, runs: Runs): Response {
  return streamSSE(c, async (stream) => {
    // Writes are queued in order, so a slow reader never holds up a run that others wait for.
    const send = (event: string, data: object) => stream.writeSSE({ event, data: printableJson(data) });
    const keepAlive = setInterval(() => stream.write(":\n\n"), KEEP_ALIVE_MS);
    const outcome = await runs.start(request, c.env.outgoing, (step) => send("step", step));
    clearInterval(keepAlive);
    if ("reply" in outcome) await send("done", outcome.reply);
    else await send("error", { error: outcome.failure.fault, ...outcome.progress });
  });
}
