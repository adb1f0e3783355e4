import assert from "node:assert/strict";
import test from "node:test";
import { createLogger } from "./src/logger.js";
import { runJobs } from "./src/worker.js";

test("logs a job at debug level", () => {
  const lines = [];
  runJobs([{ name: "sync", run() {} }], createLogger({ level: "debug", write: (line) => lines.push(line) }));
  assert.deepEqual(lines, ["[DEBUG] starting sync", "[INFO] finished sync"]);
});

test("drops lower levels", () => {
  const lines = [];
  const logger = createLogger({ level: "error", write: (line) => lines.push(line) });
  logger.info("fine");
  logger.error("broken");
  assert.deepEqual(lines, ["[ERROR] broken"]);
});

function output(options) {
  const lines = [];
  const logger = createLogger({ ...options, write: (line) => lines.push(line) });
  for (const name of ["debug", "info", "warn", "error"]) logger[name]("x");
  return lines;
}

test("warn sits between info and error", () => {
  assert.deepEqual(output({ level: "warn" }), ["[WARN] x", "[ERROR] x"]);
  assert.deepEqual(output({ level: "error" }), ["[ERROR] x"]);
});

test("the default level is info", () => {
  assert.deepEqual(output({}), ["[INFO] x", "[WARN] x", "[ERROR] x"]);
});
