// The coding agent with a small local model: steered, and in the plain loop of JSON steps under a grammar.
//   --set test|development|harder|all   --methods steered,plain   --only PATTERN (of task ids)   --model NAME
//   --results FILE: each result is appended to it, and what it already holds is not run again   --verbose
//
// A task has a `project` whose tests pass, and perhaps a `bug` to put in first. It is solved when the run is ok, and:
//   answer, plan: the text fits every pattern, and no file changed
//   renames: the old name is gone from every file, the new one is there, and the tests pass
//   check: the tests are unchanged and pass, and so does this code, which the agent never sees
import { spawnSync } from "node:child_process";
import { appendFileSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { CodingAgent } from "../../dist/bindings/coding/index.js";
import { localModel } from "../../dist/bindings/local/index.js";
import { nodeWorkspace } from "../../dist/node/index.js";
import { readData, suiteOptions } from "../lib/options.mjs";
import { median, percent, printTable } from "../lib/stats.mjs";
import { development } from "./development.mjs";
import { harder } from "./harder.mjs";
import { heldOut } from "./held-out.mjs";

const text = (fallback) => ({ type: "string", default: fallback });
const options = suiteOptions({
  set: text("test"),
  methods: text("steered,plain"),
  only: text(""),
  model: text("ibm-granite/granite-4.0-350m"),
  results: text(""),
  verbose: { type: "boolean" },
});
const SETS = { test: heldOut, development, harder, all: [...heldOut, ...development, ...harder] };

function createProject({ project, bug }, root) {
  for (const [path, content] of Object.entries(project)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), bug?.[0] === path ? content.replace(bug[1], bug[2]) : content);
  }
}

async function isSolved(task, workspace, result) {
  const patterns = task.answer ?? task.plan;
  if (!result.ok) return false;
  if (patterns) return result.changedFiles.length === 0 && patterns.every((pattern) => pattern.test(result.text));
  const python = !task.project["package.json"];
  const request = { framework: python ? "pytest" : "npm", args: [] };
  if ((await workspace.tests.run(request, { signal: AbortSignal.timeout(60_000) })).exitCode !== 0) return false;
  if (task.renames) {
    const code = Object.keys(task.project).map((path) => readFileSync(join(workspace.id, path), "utf8"));
    const [old, renamed] = task.renames.map((name) => new RegExp(`\\b${name}\\b[(,} ]`).test(code.join("\n")));
    return !old && renamed;
  }
  if (result.changedFiles.some((path) => path.includes("test"))) return false;
  const [program, ...args] = python
    ? ["python3", "-B", "-c", task.check]
    : [process.execPath, "--input-type=module", "-e", `import assert from "node:assert/strict"; ${task.check}`];
  return spawnSync(program, args, { cwd: workspace.id, timeout: 60_000 }).status === 0;
}

/** The model, printing what it is asked and what it says. */
const talkative = (model) => ({
  ...model,
  async generate(request, settings) {
    const reply = await model.generate(request, settings);
    console.log(`\n>>> ${request.messages.at(-1).content}\n<<< ${reply.text}\n`);
    return reply;
  },
});

async function attempt(task, method, model) {
  const folder = mkdtempSync(join(tmpdir(), "pipit-bench-"));
  try {
    createProject(task, join(folder, "project"));
    const workspace = await nodeWorkspace(join(folder, "project"), { stateFolder: join(folder, "state") });
    const agent = new CodingAgent({ workspace, model: options.verbose ? talkative(model) : model });
    const start = process.cpuUsage();
    const result = await agent.run(task.task, {
      write: true,
      editTests: Boolean(task.renames),
      plan: Boolean(task.plan),
      steer: method === "steered",
    });
    const seconds = Math.round(process.cpuUsage(start).user / 1e6);
    const { stop, steps, usage, text } = result;
    const solved = await isSolved(task, workspace, result);
    return { id: task.id, method, solved, stop, steps: steps.length, newTokens: usage.newTokens, seconds, text };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

const tasks = SETS[options.set].filter(({ id }) => new RegExp(options.only).test(id));
const methods = options.methods.split(",");
const results = existsSync(options.results) ? readData(dirname(options.results), basename(options.results)) : [];
const resultOf = (task, method) => results.find((result) => result.id === task.id && result.method === method);

let model;
for (const method of methods) {
  for (const task of tasks.filter((candidate) => !resultOf(candidate, method))) {
    model ??= await localModel(options.model);
    const result = await attempt(task, method, model);
    results.push(result);
    if (options.results) appendFileSync(options.results, `${JSON.stringify(result)}\n`);
    console.log(
      `${task.id}, ${method}: ${result.solved ? "solved" : `not solved (${result.stop})`}, ${result.seconds} s`,
    );
  }
}
model?.dispose();

printTable(
  `${options.model}, ${options.set} set`,
  methods.map((method) => {
    const own = tasks.map((task) => resultOf(task, method));
    const solved = own.filter((result) => result.solved).length;
    return {
      Method: method,
      Solved: `${solved} of ${own.length} (${percent(solved, own.length)})`,
      "Median steps": median(own.map(({ steps }) => steps)),
      "Median CPU seconds": median(own.map(({ seconds }) => seconds)),
    };
  }),
);
