// The coding tools on a large real tree, beside git. `--tree FOLDER` is copied and made a repository; by default it is
// this checkout's installed packages. `--in-place` uses a repository as it is, and edits it: give it only a copy.
// The model is scripted and the embedder constant, so the time is all Pipit's.
import { execFileSync } from "node:child_process";
import { appendFileSync, cpSync, mkdtempSync, readdirSync, realpathSync, renameSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { CodingAgent, projectFiles } from "../../dist/bindings/coding/index.js";
import { scriptedModel } from "../../dist/bindings/testing.js";
import { nodeWorkspace } from "../../dist/node/index.js";
import { root } from "../../scripts/lib/process.mjs";
import { suiteOptions } from "../lib/options.mjs";
import { median, printTable } from "../lib/stats.mjs";

const options = suiteOptions({ tree: { type: "string" }, "in-place": { type: "boolean" } });
const ROUNDS = 3;
const PATTERNS = ["createHash", "function \\w+Sync\\(", "no_such_text_anywhere", "[0-9]{4}-[0-9]{2}-[0-9]{2}T99"];

const scratch = mkdtempSync(join(tmpdir(), "pipit-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));
const tree = options["in-place"] ? options.tree : join(scratch, "tree");
const git = (...args) => execFileSync("git", args, { cwd: tree, maxBuffer: 1 << 30 });

if (!options["in-place"]) {
  cpSync(realpathSync(options.tree ?? join(root, "node_modules")), tree, { recursive: true });
  // Both sides must look at the same files, and Pipit would skip these.
  const nested = readdirSync(tree, { recursive: true }).filter((path) => basename(path) === "node_modules");
  for (const path of nested.sort().reverse()) renameSync(join(tree, path), join(tree, dirname(path), "packages"));
  git("init", "--quiet");
  git("add", "-A");
  git(
    "-c",
    "user.name=Bench",
    "-c",
    "user.email=bench@localhost",
    "-c",
    "gc.auto=0",
    "commit",
    "--quiet",
    "-m",
    "Start",
  );
}
const workspace = await nodeWorkspace(tree, { stateFolder: join(scratch, "state") });
const files = await projectFiles(workspace);
const edited = files.find((path) => path.endsWith(".md"));
const touch = () => appendFileSync(join(tree, edited), "One more line.\n");

async function milliseconds(work) {
  const times = [];
  for (let round = 0; round < ROUNDS; round++) {
    const start = performance.now();
    times.push((await work()) ?? performance.now() - start);
  }
  return median(times);
}

/** The time from the first event of type `from` to the first of type `to`. */
async function span(from, to, script, { task = "Look", traits, ...settings } = {}) {
  const times = { begin: performance.now() };
  const model = scriptedModel([...script, "Done."], traits);
  await new CodingAgent({ workspace, model }).run(task, {
    ...settings,
    onEvent: ({ type }) => (times[type] ??= performance.now()),
  });
  return times[to] - times[from];
}

/** The checkpoint alone: from the survey that starts it to the end of its last command. */
async function checkpoint() {
  touch();
  const { status, checkpoint } = workspace.git;
  const times = {};
  workspace.git.status = (path) => {
    times.start ??= performance.now();
    return status.call(workspace.git, path);
  };
  workspace.git.checkpoint = (request) =>
    checkpoint.call(workspace.git, request).then(() => (times.end = performance.now()));
  const model = scriptedModel([{ tool: "write_file", args: { path: "bench.txt", content: "x" } }, "Done."]);
  const agent = new CodingAgent({ workspace: { ...workspace, tests: undefined }, model });
  await agent.run("Write", { write: true });
  Object.assign(workspace.git, { status, checkpoint });
  await agent.rollback();
  return times.end - times.start;
}

const rows = [];
async function compare(work, ours, peer, theirs) {
  const [own, other] = [await milliseconds(ours), theirs && (await milliseconds(theirs))];
  const against = other ? { Peer: peer, "Peer ms": other.toFixed(0), Ratio: (own / other).toFixed(1) } : {};
  rows.push({ Work: work, "Pipit ms": own.toFixed(0), Peer: "", "Peer ms": "", Ratio: "", ...against });
}

const list = [{ tool: "list_files" }];
await compare("First step, free loop", () => span("begin", "tool-call", list));
const steered = { task: "What does parseArguments do?", traits: { grammar: true } };
await compare("First step, steered question", () => span("begin", "tool-call", [], steered));
await compare("list_files", () => span("tool-call", "tool-result", list));
for (const pattern of PATTERNS) {
  const gitGrep = () => {
    try {
      git("grep", "-I", "-n", "-E", pattern);
    } catch (error) {
      if (error.status !== 1) throw error;
    }
  };
  await compare(
    `grep ${pattern}`,
    () => span("tool-call", "tool-result", [{ tool: "grep", args: { pattern } }]),
    "git grep",
    gitGrep,
  );
}
await compare("Checkpoint", checkpoint, "git add -A", () => {
  touch();
  git("add", "-A");
});
printTable(`${files.length} files, median of ${ROUNDS}`, rows);

const embedder = { id: "constant", embed: (texts) => texts.map(() => [1, 0]) };
const agent = new CodingAgent({ workspace, embedder });
const { chunks } = await agent.index();
touch();
const start = performance.now();
const { embedded } = await agent.index();
console.log(
  `\nIndexing ${chunks} chunks again after one edit: ${embedded} file embedded, ${(performance.now() - start).toFixed(0)} ms`,
);
