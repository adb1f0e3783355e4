// Plays one scenario of promises.test.mjs in a process of its own, which the scenario may kill.
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CodingAgent } from "pipit-agent/coding";
import { nodeWorkspace } from "pipit-agent/node";
import { scriptedModel } from "pipit-agent/testing";
import { call, edit, finish, read } from "../support/workspace-suite.mjs";

const { root, source, edits, userEdit, fault, log } = JSON.parse(process.argv[2]);
const note = (entry) => appendFileSync(log, `${JSON.stringify(entry)}\n`);

const controller = new AbortController();
let moments = 0;
function pass() {
  if (++moments !== fault?.at) return;
  if (fault.how === "kill") process.kill(process.pid, "SIGKILL");
  controller.abort(new Error("Stopped"));
}

/** A fault may come just before a write or just after it. */
const watched = (write) => async (key, bytes) => {
  pass();
  await write(key, bytes);
  pass();
};

const real = await nodeWorkspace(root);
const storage = {
  read: (key) => real.storage.read(key),
  remove: (key) => real.storage.remove(key),
  write: watched((key, bytes) => real.storage.write(key, bytes)),
};
const calls = [
  read(source),
  ...edits.map((change) => edit(source, ...change)),
  call("run_tests"),
  finish(),
  finish(),
  finish(),
  finish(),
];
const script = calls.map((reply, step) => (request) => {
  note({ request });
  pass();
  if (step === userEdit?.step) {
    const text = readFileSync(join(root, source), "utf8").replace(...userEdit.change);
    writeFileSync(join(root, source), text);
    note({ saved: text });
  }
  return reply;
});
const agent = new CodingAgent({
  workspace: { ...real, storage, write: watched(real.write) },
  model: scriptedModel(script),
});
try {
  note({ verification: (await agent.run("Do the work", { write: true, signal: controller.signal })).verification });
} catch (error) {
  if (!controller.signal.aborted) throw error;
}
