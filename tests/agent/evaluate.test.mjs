import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import * as fc from "fast-check";
import { evaluate } from "pipit-agent/testing";
import { pipit } from "../cli/pipit.mjs";
import { dim, home } from "./home.mjs";

const once = (say, ...calls) => ({ id: say, turns: [{ say, calls }] });

test("turns are judged by tool, with reasons, and no tool is executed", async () => {
  const tools = { wipe: { needsApproval: true, execute: assert.fail, reply: assert.fail } };
  const { agent, ran } = home([dim("Den", 5), dim("den", 50), "No.", { tool: "wipe" }, "Hi."], { tools });
  const cases = [once("a", dim("den", 5)), once("b", dim("den", 5)), once("c", dim("den", 5)), once("d"), once("e")];
  const { conversations, tools: byTool, errorRate, failures } = await evaluate(agent, cases);
  assert.deepEqual([ran, conversations, errorRate], [[], { total: 5, right: 2 }, 2 / 3]);
  assert.deepEqual(byTool.set_light, { total: 3, right: 1, asked: 0, missed: 1, wrong: 1 });
  assert.deepEqual(
    failures.map(({ conversation, outcome, reason }) => [conversation, outcome, reason]),
    [
      ["b", "wrong", "set_light: level was 50, not 5."],
      ["c", "missed", 'set_light did not run. The reply was "No.".'],
      ["d", "wrong", "wipe ran with {}, and should not have."],
    ],
  );
});

test("an argument is a plain value, or a list of accepted ones", async () => {
  for (const [args, wanted, outcome] of [
    [{ tags: ["a", "b"] }, { tags: ["a", "b"] }, "right"],
    [{ tags: ["a"] }, { tags: ["a", "b"] }, "wrong"],
    [{ tags: ["a"] }, { tags: [["a"], ["b"]] }, "right"],
    [{ city: "new york" }, { city: ["NYC", "New-York"], unit: ["", "km"] }, "right"],
    [{ sum: "-1.5" }, { sum: "15" }, "wrong"],
    [{ sum: "5" }, { sum: 5 }, "wrong"],
    [{ at: "2027-01-08T09:00:00" }, { at: "2027-01-08T09:00" }, "right"],
    [{ extra: 1 }, {}, "wrong"],
  ]) {
    const contender = (_, execute) => async () => void execute({ tool: "t", args });
    const { played } = await evaluate(contender, [once("go", { tool: "t", args: wanted })]);
    assert.equal(played[0][0].outcome, outcome, JSON.stringify([args, wanted]));
  }
});

test("minConfidence is the least that meets the error rate, over calls that ran or were offered", async () => {
  const call = fc.record({ bar: fc.integer({ min: 0, max: 8 }), right: fc.boolean(), asks: fc.boolean() });
  const check = fc.asyncProperty(
    fc.array(call, { minLength: 1 }),
    fc.constantFrom(0, 0.25, 0.5),
    async (calls, rate) => {
      const contender = (conversation, execute) => async () => {
        const { bar, right, asks } = calls[conversation.id];
        const [tool, args, confidence] = ["t", { right }, bar / 8];
        if (!asks) return execute({ tool, args }) && { steps: [{ confidence }] };
        const explanations = [{ choice: "ask", draft: { tool, args: [args], confidence } }];
        return { stop: "question", question: { kind: "confirm", tool, args }, explanations };
      };
      const cases = calls.map((_, id) => once(String(id), { tool: "t", args: { right: true } }));
      const { minConfidence, turns } = await evaluate(contender, cases, { maxErrorRate: rate });
      const meets = (least) => {
        const above = calls.filter(({ bar }) => bar >= least);
        return above.filter(({ right }) => !right).length <= rate * above.length;
      };
      const bars = calls.map(({ bar }) => bar).filter(meets);
      assert.equal(minConfidence, bars.length > 0 ? Math.min(...bars) / 8 : undefined);
      assert.equal(turns.asked, calls.filter(({ asks }) => asks).length);
    },
  );
  await fc.assert(check, { seed: 3 });
});

test("a malformed case is named before anything is played", async () => {
  const { agent } = home([]);
  for (const [cases, message] of [
    [[], /no conversations/],
    [[once("a"), { turns: [{ say: "hi" }] }], /Conversation 2 has no `calls` in turn 1/],
    [[once("a", { tool: "set_lihgt" })], /Conversation a expects "set_lihgt"/],
  ]) {
    await assert.rejects(evaluate(agent, cases), { code: "invalid-example", message });
  }
});

test("pipit eval prints the failures, and its exit code says whether the limits were met", async (context) => {
  const folder = mkdtempSync(join(tmpdir(), "pipit-eval-"));
  context.after(() => rmSync(folder, { recursive: true }));
  const app = `import { home } from "${new URL("home.mjs", import.meta.url)}";
    export default home(() => '[set_light(room="den", level=5)]').agent;`;
  writeFileSync(join(folder, "app.mjs"), app);
  const lines = [once("dim", dim("den", 5)), once("hello")].map((line) => JSON.stringify(line));
  writeFileSync(join(folder, "cases.jsonl"), lines.join("\n"));
  writeFileSync(join(folder, "broken.jsonl"), `${lines[0]}\n{`);
  const run = (...args) => pipit(context, folder, ["eval", "--agent", "app.mjs", ...args]);

  const strict = await run("cases.jsonl");
  assert.equal(strict.code, 1);
  assert.match(strict.stdout, /wrong: hello, turn 1.*set_light +2 +1 +0 +0 +1/s);
  const lenient = await run("cases.jsonl", "--max-error-rate", "0.5", "--json");
  assert.deepEqual([lenient.code, JSON.parse(lenient.stdout).errorRate], [0, 0.5]);
  const broken = await run("broken.jsonl");
  assert.deepEqual([broken.code, /Line 2 of broken/.test(broken.stderr)], [2, true]);
});
