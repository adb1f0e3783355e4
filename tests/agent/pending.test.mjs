// Approvals that are put off, and resumed elsewhere.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { Agent } from "pipit-agent";
import { home } from "./home.mjs";

/** A saved session in which a refund waits, and an agent with no model that can resume it. */
async function putOff() {
  const ran = [];
  const inputSchema = { type: "object", properties: { amount: { type: "number" } } };
  const execute = ({ amount }, { toolCallId }) => void ran.push([amount, toolCallId]);
  const tools = { refund: { needsApproval: true, inputSchema, execute } };
  const { agent } = home(["[refund(amount=20), get_status()]", "Hello."], { tools, approve: () => "later" });
  const session = agent.session();
  const result = await session.run("devuélveme 20 por favor");
  await session.run("hola");
  const taken = new Set();
  const claim = (id) => !taken.has(id) && Boolean(taken.add(id));
  const copy = (others = tools) => new Agent({ tools: others }).session(JSON.parse(JSON.stringify(session)));
  return { result, id: result.pending.id, session, copy, claim, ran };
}

test("the run ends as pending, and another copy of the session runs the call once", async () => {
  const { result, id, copy, claim, ran } = await putOff();
  assert.deepEqual([result.ok, result.stop, result.skipped.length, ran], [false, "pending", 1, []]);
  assert.match(result.text, /^Está pendiente.*refund \(amount: 20\)\.\nNo he hecho esto: «get status»/);

  const [first, stale] = [copy(), copy()];
  assert.deepEqual(first.pending, [result.pending]);
  const resumed = await first.resume(id, { approved: true, claim });
  assert.deepEqual([resumed.stop, resumed.text], ["action", "Hecho: refund (amount: 20)."]);
  assert.deepEqual([first.pending, first.toJSON().version, first.turns.length], [[], 1, 3]);
  for (const session of [first, stale]) {
    await assert.rejects(session.resume(id, { approved: true, claim }), { code: "not-pending" });
  }
  assert.deepEqual([ran, stale.pending], [[[20, id]], []]);
});

test("a refusal cannot be overturned by a stale copy", async () => {
  const { id, copy, claim, ran } = await putOff();
  assert.equal((await copy().resume(id, { approved: false, claim })).stop, "denied");
  await assert.rejects(copy().resume(id, { approved: true, claim }), { code: "not-pending" });
  assert.deepEqual(ran, []);
});

test("a resume that cannot go ahead leaves the call pending and unclaimed", async () => {
  const { id, session, copy, claim, ran } = await putOff();
  const down = () => Promise.reject(new Error("down"));
  await assert.rejects(session.resume(id, { approved: true }), /needs `claim`/);
  await assert.rejects(session.resume(id, { claim }), /needs `approved`/);
  await assert.rejects(session.resume(id, { approved: true, claim: down }), { code: "callback-failed" });
  await assert.rejects(session.resume(id, { approved: true, claim: () => "OK" }), /true or false/);
  await assert.rejects(copy({}).resume(id, { approved: true, claim }), { code: "invalid-tool" });
  await session.resume(id, { approved: true, claim });
  assert.equal(ran.length, 1);
});

test("only a session can put an approval off", async () => {
  const tools = { wipe: { needsApproval: true, execute() {} } };
  await assert.rejects(home([{ tool: "wipe" }], { tools, approve: () => "later" }).agent.run("wipe"), /session/);
});

test("of several processes that resume at once, one runs the call", async (context) => {
  const folder = mkdtempSync(join(tmpdir(), "pipit-pending-"));
  context.after(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "session.json"), JSON.stringify((await putOff()).session));
  const resume = () => promisify(execFile)("node", [fileURLToPath(new URL("resumer.mjs", import.meta.url)), folder]);
  const printed = (await Promise.all([resume(), resume(), resume()])).map(({ stdout }) => stdout.trim());
  assert.deepEqual(printed.sort(), ["action", "not-pending", "not-pending"]);
  assert.equal(readFileSync(join(folder, "refunds"), "utf8"), "20\n");
});

test("a call whose record went while it waited does not run", async () => {
  const ran = [];
  let orders = [{ value: "o1", label: "Blue mug" }];
  const inputSchema = { type: "object", properties: { order: { type: "string" } } };
  const refund = { needsApproval: true, inputSchema, records: { order: () => orders }, execute: () => ran.push(1) };
  const session = home(['[refund(order="o1")]'], { tools: { refund }, approve: () => "later" }).agent.session();
  const { pending } = await session.run("refund the mug");
  orders = [];
  const resumed = await session.resume(pending.id, { approved: true, claim: () => true });
  assert.deepEqual([resumed.ok, ran], [false, []]);
  assert.match(resumed.text, /can't find “o1”/);
});

test("a long list of records is checked as it is now, though it is only sent when it changes", async () => {
  const orders = Array.from({ length: 1000 }, (_, place) => ({ value: `o${place}`, label: `Order ${place}` }));
  const inputSchema = { type: "object", properties: { order: { type: "string" } } };
  const refund = { inputSchema, records: { order: () => orders }, execute: ({ order }) => order };
  const refunded = async (id) =>
    (await home(Array(4).fill(`[refund(order="${id}")]`), { tools: { refund } }).agent.run("refund it")).value;
  assert.deepEqual([await refunded("o7"), await refunded("o8")], ["o7", "o8"]);
  orders[7].value = "other";
  assert.deepEqual([await refunded("o7"), await refunded("other")], [undefined, "other"]);
});
