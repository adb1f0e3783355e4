// A command runs only by the caller's list or approval, and under the limits of tests.
import assert from "node:assert/strict";
import { test } from "node:test";
import { CodingAgent } from "pipit-agent/coding";
import { scriptedModel } from "pipit-agent/testing";
import { act, call } from "../support/workspace-suite.mjs";
import { diskWorkspace, withEnvironment } from "./projects.mjs";

const run = (command) => call("run_command", { command });
const SCRIPTS = {
  "echo.js": "console.log(process.argv.slice(2), process.env.HIDDEN, require('fs').readFileSync('.env', 'utf8'))",
  "write.js": "require('fs').writeFileSync(process.argv[2], process.argv[3])",
  "wait.js": "console.log('begun'); setInterval(() => {}, 1000)",
  ".env": "TOKEN=hunter22",
};

test("no command is offered by write or an approve callback alone, nor without write", async () => {
  for (const options of [{ approve: () => true }, { write: false, allowCommands: ["node *"] }]) {
    const { steps } = await act(await diskWorkspace(SCRIPTS), [run("node echo.js")], options);
    assert.ok(steps.every(({ tool }) => tool !== "run_command"));
  }
  await assert.rejects(act(await diskWorkspace(), [], { askCommands: true }), /needs an approve/);
  await assert.rejects(act(await diskWorkspace(), [], { allowCommands: ["a && b"] }), /no shell/);
});

test("the list allows its own words, with no shell, no secret and none of the environment", async () => {
  const workspace = await withEnvironment({ HIDDEN: "seen" }, () => diskWorkspace(SCRIPTS));
  const outcome = async (line) => {
    const [{ output, error }] = (
      await act(workspace, [run(line)], { allowCommands: ["node echo.js *", "node --version"] })
    ).steps;
    return output ?? `Error: ${error}`;
  };
  assert.equal(
    await outcome(`node echo.js "a b" '$X;'`),
    "It ended with code 0.\n[ 'a b', '$X;' ] undefined TOKEN=[secret]",
  );
  assert.match(await outcome("node echo.js; node write.js a b"), /^Error: There is no shell/);
  for (const line of ["node write.js a b", "node --version x", "node echo.js .env", "node echo.js --from=../a"]) {
    assert.match(await outcome(line), /^Error: That command is not allowed/, line);
  }
});

test("any other command is put to approve, and a refusal ends the run", async () => {
  const asked = [];
  const approve = (request) => asked.push(request) > 1;
  const workspace = await diskWorkspace(SCRIPTS);
  const { stop } = await act(workspace, [run("node write.js a.txt 1")], { askCommands: true, approve });
  assert.deepEqual(
    [stop, asked, await workspace.stat("a.txt")],
    ["denied", [{ type: "command", command: "node write.js a.txt 1" }], undefined],
  );
});

test("a command is stopped at the tests' time limit", async () => {
  const { steps } = await act(await diskWorkspace(SCRIPTS), [run("node wait.js")], {
    allowCommands: ["node *"],
    testTimeout: 300,
  });
  assert.match(steps[0].output, /^It was stopped at the time limit/);
});

test("what a command changes is named and tested, and a test that it rewrote proves nothing", async () => {
  const files = {
    ...SCRIPTS,
    "a.txt": "1",
    "test/check.js": "process.exit(require('fs').readFileSync('a.txt') == 1 ? 0 : 1)",
  };
  const after = async (line) =>
    act(await diskWorkspace(files, { testCommand: ["node", "test/check.js"] }), [run(line)], {
      allowCommands: ["node *"],
    });
  const broken = await after("node write.js a.txt 2");
  assert.deepEqual([broken.verification, broken.changedByCommands, broken.changedFiles], ["failed", ["a.txt"], []]);
  assert.match(broken.text, /rollback does not undo: a.txt/);
  assert.equal((await after("node write.js b.txt 2")).verification, "passed");
  assert.equal((await after("node write.js test/check.js 0")).verification, "unproven");
});

test("a file that a task says to run is accounted for by a command that succeeds", async () => {
  const isDone = async (script) => {
    const model = scriptedModel([run("node job.js"), "Done.", "Done."]);
    const agent = new CodingAgent({ workspace: await diskWorkspace({ "job.js": script }), model, steer: false });
    return (await agent.run("Run node job.js", { write: true, allowCommands: ["node job.js"] })).ok;
  };
  assert.deepEqual([await isDone("1"), await isDone("process.exit(1)")], [true, false]);
});
