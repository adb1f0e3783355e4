import assert from "node:assert/strict";
import test from "node:test";
import { createLogger } from "../src/logger.js";
import { runJobs } from "../src/worker.js";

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
