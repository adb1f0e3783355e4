import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { promisify } from "node:util";
import { root } from "../../scripts/lib/process.mjs";
import { calls, mockServer } from "../remote/mock-server.mjs";
import { defaultEmbedder, testModel } from "../support/models.mjs";
import { freePort, startLlamaServer } from "../support/servers.mjs";
import { startWorker } from "../support/workerd.mjs";

const demo = join(root, "demo/worker");
const folder = mkdtempSync(join(tmpdir(), "pipit-edge-"));
const files = { "memory.bin": join(folder, "memory.bin") };
const shared = { EMBEDDER: "minilm", ACCESS_TOKEN: "token" };
let embedding;

before(async () => {
  embedding = await startLlamaServer(await defaultEmbedder(), { contextSize: 512, args: ["--embeddings"] });
  shared.EMBEDDER_URL = embedding.baseURL;
  const env = { ...process.env, ...shared };
  await promisify(execFile)(process.execPath, [join(demo, "snapshot.mjs"), files["memory.bin"]], { env });
});

after(async () => {
  await embedding?.close();
  rmSync(folder, { recursive: true });
});

/** Starts the example Worker, and returns a function that asks it. */
async function exampleWorker(context, vars) {
  const worker = await startWorker(join(demo, "worker.js"), { vars: { ...shared, ...vars }, files });
  context.after(worker.close);
  const headers = { authorization: "Bearer token" };
  return async (body) => (await fetch(worker.origin, { method: "POST", headers, body })).json();
}

test("the example Worker takes an action with a real model, guided by its snapshot", async (t) => {
  const server = await startLlamaServer(await testModel());
  t.after(server.close);
  const ask = await exampleWorker(t, { MODEL_URL: server.baseURL });
  // Only an example says that the loft is the attic.
  assert.equal((await ask("dim the loft")).value, "The attic is dim.");
});

test("requests that reach a cold Worker together each get their own examples and reply", async (t) => {
  const { baseURL, requests } = await mockServer(t, (response, { messages }) =>
    calls("dim", { room: messages.at(-1).content.split(" ")[2] })(response),
  );
  const ask = await exampleWorker(t, { MODEL_URL: baseURL });
  const rooms = Array(6).fill(["den", "hall", "attic"]).flat();
  for (const _ of ["cold", "warm"]) {
    const replies = await Promise.all(rooms.map((room) => ask(`dim the ${room} now`)));
    assert.deepEqual(
      replies.map(({ value }) => value),
      rooms.map((room) => `The ${room} is dim.`),
    );
  }
  assert.ok(requests.every(({ body }) => body.messages[0].content.includes("dim the den")));
});

test("a model that cannot be reached is a PipitError there too", async (t) => {
  const ask = await exampleWorker(t, { MODEL_URL: `http://127.0.0.1:${await freePort()}/v1` });
  assert.equal((await ask("dim the den")).code, "connection-failed");
});
