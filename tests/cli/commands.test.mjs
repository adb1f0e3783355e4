import assert from "node:assert/strict";
import { exec } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { nodeWorkspace } from "pipit-agent/node";
import { BROKEN_CALC, folderWith, git, repositoryWith, writeFiles } from "../coding/projects.mjs";
import { callDelta, calls, delta, ending, mockServer, refuses, says, streams } from "../remote/mock-server.mjs";
import { finishes, fixesCalc, hangs, pipit, start, writes } from "./pipit.mjs";

const promptOf = ({ body }) => body.messages.map(({ content }) => content).join("\n");

test("agent --write fixes a failing test in a repository, and rollback restores every byte", async (t) => {
  const before = `\ufeff${BROKEN_CALC["calc.py"].replaceAll("\n", "\r\n")}`;
  const root = repositoryWith({ ...BROKEN_CALC, "calc.py": before });
  const model = await mockServer(t, calls("read_file", { path: "calc.py" }), fixesCalc, finishes("Fixed add."));
  const env = { PIPIT_API_KEY: "key-1", PIPIT_MODEL: "overridden" };
  const run = await pipit(t, root, ["agent", "--write", "Fix the failing test", "--model", "big"], { model, env });

  assert.equal(
    run.stdout,
    "Fixed add.\n\nChanged: calc.py\nTo run: python -m pytest\n[agent | 3 steps | tests passed]\n",
  );
  assert.ok(run.stderr.includes(`read_file calc.py\n   ${before.trimEnd().split("\n").length} lines\n`), run.stderr);
  assert.match(run.stderr, /1\. read_file calc.py.*2\. edit_file calc.py.*Failing: test_calc.py::test_add/s);
  assert.match(run.stderr, /\n- {4}return a - b\n\+ {4}return a \+ b\n.*Tests passed.*pipit rollback/s);
  assert.deepEqual([run.code, model.requests[0].headers.authorization], [0, "Bearer key-1"]);
  assert.equal(model.requests[0].body.model, "big");
  assert.match((await pipit(t, root, ["diff"])).stdout, /^--- a\/calc.py.*\+ {4}return a \+ b/s);

  const undone = await pipit(t, folderWith(), ["rollback", "-C", root]);
  assert.deepEqual([undone.code, undone.stdout], [0, "Rolled back.\nRestored: calc.py\n"]);
  assert.deepEqual([readFileSync(join(root, "calc.py"), "utf8"), git(root, "status", "--short")], [before, ""]);
});

test("exit codes tell an unfinished job from a mistake and from a failure, and --json says the same", async (t) => {
  const root = folderWith({ "a.txt": "a" });
  const json = async (args, model) => {
    const { code, stdout } = await pipit(t, root, [...args, "--json"], { model });
    return { code, ...JSON.parse(stdout) };
  };
  const stopped = await json(["agent", "--iter", "1", "Look"], await mockServer(t, calls("list_files", {})));
  assert.deepEqual([stopped.code, stopped.success, stopped.stop, stopped.iterations_used], [1, false, "max-steps", 1]);

  const failed = await json(["agent", "-w", "Add b"], await mockServer(t, writes("b.txt"), refuses(401, "No key")));
  assert.deepEqual([failed.code, failed.error.code, failed.changed_files], [3, "unauthorized", ["b.txt"]]);

  writeFiles(root, { "b.txt": "mine" });
  const conflict = await json(["rollback"]);
  assert.deepEqual([conflict.code, conflict.conflicts], [1, ["b.txt"]]);

  for (const [args, message] of [
    [["agent", "--iter", "many", "Look"], /whole number/],
    [["agnet", "Look"], /unknown command 'agnet'/],
    [["agent", "Look", "--endpoint", "nowhere"], /--endpoint must be an http/],
    [["serve", "--no-auth", "--host", "192.0.2.1", "--port", "0"], /needs a token/],
  ]) {
    const { code, error } = await json(args);
    assert.deepEqual([code, error.code], [2, "invalid-option"]);
    assert.match(error.message, message);
  }
});

test("a run only reads by default, and may take 50 steps", async (t) => {
  const model = await mockServer(t, (response) => calls("grep", { pattern: `x${model.requests.length}` })(response));
  const { stdout } = await pipit(t, folderWith({ "a.txt": "a" }), ["agent", "Look"], { model });
  assert.match(stdout, /\[agent \| 50 steps/);
  assert.doesNotMatch(JSON.stringify(model.requests[0].body.tools), /write_file|run_tests/);
});

test("a plan outlives the process, is amended, and is dropped once carried out", async (t) => {
  const root = folderWith();
  const plans = [finishes("1. Add a.txt"), finishes("1. Add b.txt")];
  const model = await mockServer(t, ...plans, writes("b.txt"), finishes());
  assert.match((await pipit(t, root, ["plan", "Add a file"], { model })).stdout, /^1\. Add a.txt\n\[plan/);
  await pipit(t, root, ["plan", "Call it b"], { model });
  assert.match(promptOf(model.requests[1]), /1\. Add a.txt.*Call it b/s);
  await pipit(t, root, ["plan", "--run", "--write"], { model });
  assert.match(promptOf(model.requests[2]), /Implement the plan: 1\. Add b.txt/);
  assert.match(promptOf(model.requests[2]), /Add a file\nCall it b/);
  assert.ok(existsSync(join(root, "b.txt")));
  assert.equal((await pipit(t, root, ["plan", "--run"], { model })).code, 1);
});

test("git is started, and stays off until it is switched on", async (t) => {
  const root = folderWith();
  const model = await mockServer(t, finishes());
  const first = await pipit(t, root, [], { input: "/git init\n/git off\n" });
  assert.match(first.stdout, /^Git is on.*\nGit is off/);
  await pipit(t, root, [], { model, input: "/agent Look\n/git on\n/agent Look\n" });
  const hasGit = model.requests.map(({ body }) => JSON.stringify(body.tools).includes("git_status"));
  assert.deepEqual(hasGit, [false, true]);

  const { storage } = await nodeWorkspace(root);
  await storage.write("cli-git", Buffer.from('{"version":2}'));
  assert.match((await pipit(t, root, ["git", "off"])).stderr, /store-too-new/);
  assert.equal(String(await storage.read("cli-git")), '{"version":2}');
});

test("index shows progress, embeds only what changed, and gives the agent search_code", async (t) => {
  const root = folderWith(BROKEN_CALC);
  const model = await mockServer(t, (response, { input }) => {
    if (!input) return finishes()(response);
    const data = input.map((text, index) => ({ index, embedding: [1, text.length] }));
    response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify({ data }));
  });
  const options = { model, env: { PIPIT_EMBEDDING_MODEL: "small" } };
  assert.match((await pipit(t, root, ["index"], options)).stderr, /Indexing: 100% \(2 of 2 files\)/);
  writeFiles(root, { "calc.py": "x = 1\n" });
  const { stdout } = await pipit(t, root, [], { ...options, input: "/index\n/agent Look\n" });
  assert.match(stdout, /^Indexed 2 files in \d+ chunks; 1 new or changed/);
  assert.match(JSON.stringify(model.requests.at(-1).body.tools), /search_code/);
});

test("a model's download shows progress, and Ctrl+C stops it", async (t) => {
  const files = createServer((_, response) => {
    response.writeHead(200, { "content-length": 100e6 }).write("GGUF\x03\0\0\0");
    const trickle = setInterval(() => response.write(Buffer.alloc(1e5)), 20);
    response.on("close", () => clearInterval(trickle));
  });
  await once(files.listen(0, "127.0.0.1"), "listening");
  t.after(() => files.close().closeAllConnections());
  const env = { PIPIT_MODEL: `http://127.0.0.1:${files.address().port}/tiny.gguf`, PIPIT_CACHE: folderWith() };
  const run = start(t, folderWith(), ["agent", "--json", "Look"], { env });
  await run.prints(/Downloading .*tiny.gguf: \d+% \(\d+ of 100 MB\)/);
  run.child.kill("SIGINT");
  const { code, stdout } = await run.ended;
  assert.deepEqual([code, JSON.parse(stdout).error.code], [130, "interrupted"]);
});

test("the chat takes a task as typed, outlives mistakes, and reads a file saved on Windows", async (t) => {
  const model = await mockServer(t, says("Привет!"), finishes("It is a flag."));
  const task = `What's "--write"  for? --write`;
  const lines = ["\ufeff/help", "", "/etc/hosts — что это?", "/nope", "/agent", `/agent --iter 3 ${task}`];
  const { code, stdout, stderr } = await pipit(t, folderWith(), [], { model, input: lines.join("\r\n") });
  assert.match(stdout, /\/rollback.*\nПривет!\nIt is a flag\.\n\[agent \| 1 step\]\n$/s);
  assert.match(stderr, /There is no \/nope.*missing required argument 'task'/s);
  assert.ok(promptOf(model.requests[1]).includes(task));
  assert.doesNotMatch(JSON.stringify(model.requests[1].body.tools), /write_file/);
  assert.equal(code, 2);
});

test("the chat sees the project and only reads, goes on after a restart, and counts its tokens", async (t) => {
  const root = folderWith({ "a.txt": "apples", "AGENTS.md": "Be brief." });
  const model = await mockServer(
    t,
    calls("read_file", { path: "a.txt" }),
    says("Apples."),
    says("Still."),
    says("What?"),
  );
  assert.equal((await pipit(t, root, [], { model, input: "What is in a.txt?" })).stdout, "Apples.\n");
  assert.match(promptOf(model.requests[1]), /Be brief.*apples/s);
  assert.doesNotMatch(JSON.stringify(model.requests[0].body.tools), /write_file|run_command/);
  const { stdout, stderr } = await pipit(t, root, [], { model, input: "Sure?\n/tokens\n/clear\nAgain?" });
  assert.match(promptOf(model.requests[2]), /What is in a.txt\?.*Apples\..*Sure\?/s);
  assert.match(stdout, /This conversation has used .*3 model calls/);
  assert.match(stderr, /Used .*1 model call\b/);
  assert.doesNotMatch(promptOf(model.requests[3]), /Apples/);
});

test("a command runs if it is on the list or is agreed to, and --yes agrees to none", async (t) => {
  const root = folderWith();
  const attempt = async (args, input) => {
    const model = await mockServer(t, calls("run_command", { command: "node -p 6*7" }), finishes());
    return (await pipit(t, root, ["agent", "-w", "Count", "--allow-command", "git status", ...args], { model, input }))
      .stderr;
  };
  assert.match(await attempt(["--allow-command", "node -p *"]), /^ +42$/m);
  assert.match(await attempt(["--ask", "tests"], "y\n"), /\$ node -p 6\*7.*Run this command\?.* 42$/ms);
  assert.match(await attempt(["--yes"]), /not allowed/);
  const { stderr } = await pipit(t, root, ["agent", "--steer", "Look"], { model: await mockServer(t) });
  assert.match(stderr, /steer needs a model that takes a grammar/);
});

test("escape sequences from the model and from files are spelled out", async (t) => {
  const attack = "\x1b]0;title\x07\x9b2J\r\u202e";
  const root = folderWith({ "a.txt": `${attack}\nold\n` });
  const edits = (old, to) => calls("edit_file", { path: "a.txt", old, new: to });
  const script = [calls("grep", { pattern: attack }), edits("old", "new"), finishes(`Done ${attack}.`)];
  const plain = await pipit(t, root, ["agent", "-w", "Edit"], { model: await mockServer(t, ...script) });
  const json = await pipit(t, root, ["agent", "--json", "Look"], { model: await mockServer(t, script[2]) });
  assert.doesNotMatch(plain.stdout + plain.stderr + json.stdout, /[^\n -~]/);
  assert.ok(plain.stderr.includes("\n \\u001b]0;title\\u0007\\u009b2J\\u000d\\u202e\n-old\n+new\n"));
  assert.equal(JSON.parse(json.stdout).final_answer, `Done ${attack}.`);
});

test("Ctrl+C ends the tests that are running, and the run can be rolled back at once", async (t) => {
  const root = folderWith();
  const model = await mockServer(t, writes("a.txt"), finishes());
  const slowOnceWritten = "if [ -f a.txt ]; then echo $$ > pid; exec sleep 100; fi";
  const run = start(t, root, ["agent", "-w", "Add a", "--test-command", slowOnceWritten], { model });
  await run.prints(/\+new\n.*\$ if/s);
  const testPid = () => existsSync(join(root, "pid")) && Number(readFileSync(join(root, "pid"), "utf8"));
  while (!testPid()) await new Promise((resolve) => setTimeout(resolve, 20));
  run.child.kill("SIGINT");
  const { code, stderr } = await run.ended;
  assert.equal(code, 130);
  assert.match(stderr, /Stopped\.\nTo undo the changes to a.txt: pipit rollback\n$/);
  assert.throws(() => process.kill(testPid(), 0), { code: "ESRCH" });
  assert.match((await pipit(t, root, ["rollback"])).stdout, /Removed: a.txt/);
});

test("on a terminal, the agent's code runs only once approved, and Ctrl+C returns to the prompt", async (t) => {
  const root = folderWith();
  const thinks = streams(delta({ content: "I add a file." }) + callDelta("list_files", {}) + ending("tool_calls"));
  const script = [thinks, writes("a.txt"), finishes(), writes("b.txt"), finishes(), hangs];
  const model = await mockServer(t, ...script);
  const chat = start(t, root, ["--test-command", "if [ -f a.txt ]; then touch ran; fi"], { model, terminal: true });
  const enter = async (prompt, text) => {
    await chat.prints(prompt);
    chat.type(text);
  };
  await enter(/> /, "/agent --write Add a\r");
  await enter(/The agent wrote to a.txt.*Run the tests\?/s, "\r");
  await chat.prints(/not tested\]/);
  assert.ok(!existsSync(join(root, "ran")));

  await enter(/> /, "/agent --write Add b\r");
  await enter(/Run the tests\?/, "a\r");
  await chat.prints(/tests passed\]/);
  assert.ok(existsSync(join(root, "ran")));

  await enter(/> /, "Two lines\rpasted together\r");
  while (model.requests.length < script.length) await new Promise((resolve) => setTimeout(resolve, 20));
  assert.match(promptOf(model.requests.at(-1)), /Two lines\npasted together/);
  chat.type("\x03");
  await model.requests.at(-1).closed;
  await enter(/Stopped\..*> /s, "\x04");
  const { code, stdout } = await chat.ended;
  assert.deepEqual([code, stdout.match(/I add.*/g)], [0, ["I add a file."]]);
});

test("--ask all shows a change before it is made, and the end of the input is a no", async (t) => {
  const root = folderWith();
  const model = await mockServer(t, writes("a.txt"), writes("b.txt"));
  const { code, stderr } = await pipit(t, root, ["agent", "-w", "--ask", "all", "Add"], { model, input: "y\n" });
  assert.match(stderr, /\+\+\+ b\/b.txt.*Make this change\?/s);
  assert.deepEqual([code, existsSync(join(root, "a.txt")), existsSync(join(root, "b.txt"))], [1, true, false]);
});

test("serve prints a curl line that works, also for a fix, and stops on Ctrl+C", async (t) => {
  const root = repositoryWith(BROKEN_CALC);
  const model = await mockServer(t, finishes("It adds."), fixesCalc, finishes());
  const server = start(t, root, ["serve", "--port", "0"], { model });
  const [line] = await server.prints(/^curl .*(?=\n)/m);
  const curl = async (line) => (await promisify(exec)(line, { env: { PATH: process.env.PATH } })).stdout;
  assert.equal(JSON.parse(await curl(line)).final_answer, "It adds.");

  const fix = JSON.stringify({ task: "Fix the failing test", allow_write: true, stream: true });
  const events = await curl(line.replace(/\{.*\}/, fix));
  assert.match(events, /^event: step\n.*event: done\n.*"verification":"passed","changed_files":\["calc.py"\]/s);
  server.child.kill("SIGINT");
  assert.equal((await server.ended).code, 0);
});

test("--help and rollback load no model, engine or server code", async (t) => {
  const hooks = `import { writeSync } from "node:fs";
    export const load = (url, context, next) => (writeSync(2, url + "\\n"), next(url, context));`;
  const root = folderWith({ "hooks.mjs": hooks });
  const env = { NODE_OPTIONS: "--experimental-loader ./hooks.mjs" };
  const help = await pipit(t, root, ["--help"], { env });
  assert.match(help.stderr, /grammar\.js/);
  assert.doesNotMatch(help.stderr, /dist\/(bindings(?!\/version)|wasm)/);
  const { stderr } = await pipit(t, root, ["rollback"], { env });
  assert.doesNotMatch(stderr, /hono|wasm\/engine|local\/model\.js|bindings\/remote/);
});
