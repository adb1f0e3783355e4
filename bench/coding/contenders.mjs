// Each contender works on a task in a folder, and gives what it claims: `{ ok, passed }`.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { extname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { shell } from "./tasks.mjs";

/** The command line's default. */
const MAX_STEPS = 50;
const SAMPLES = 8;
/** A small model cannot write out more. Of a longer file, `plain` is given the very function that has the bug. */
const WHOLE_FILE_BYTES = 2000;

export async function importPipit(checkout) {
  const entries = ["bindings/coding", "bindings/local", "node"];
  const modules = entries.map((entry) => import(pathToFileURL(join(checkout, "dist", entry, "index.js"))));
  return Object.assign({}, ...(await Promise.all(modules)));
}

/** Pipit or 0.1.0, which has no `maxTries`, with its defaults. */
export async function agent({ pipit, model, tries, log }, { task, editTests }, folder) {
  const workspace = await pipit.nodeWorkspace(folder, { stateFolder: `${folder}-state` });
  const coder = new pipit.CodingAgent({ workspace, model, write: true, maxSteps: MAX_STEPS });
  let strategy;
  const onEvent = (event) => {
    if (event.type === "try" && event.passed) strategy ??= event.strategy;
    if (event.type === "file-change") log(event.diff);
  };
  try {
    const { ok, verification, text } = await coder.run(task, { editTests, onEvent, ...(tries && { maxTries: tries }) });
    log(text);
    return { ok, passed: verification === "passed", strategy };
  } finally {
    await coder.dispose();
  }
}

/** The files that a task names, or else the source that has most of its words. */
function filesFor(task, folder) {
  const named = task.match(/[\w/-]+\.(py|[cm]?[jt]s|go|rs|md|json|ya?ml|toml)\b/g) ?? [];
  const paths = readdirSync(folder, { recursive: true });
  if (named.length > 0)
    return [...new Set(named)].map((name) => paths.find((path) => `/${path}`.endsWith(`/${name}`)) ?? name);
  const words = [...new Set(task.match(/\w{3,}/g))];
  const shared = (path) => words.filter((word) => readFileSync(join(folder, path), "utf8").includes(word)).length;
  const sources = paths.filter((path) => /\.(py|[cm]?[jt]s|go|rs)$/.test(path) && !/test/.test(path));
  return sources.sort((a, b) => shared(b) - shared(a)).slice(0, 1);
}

/** One greedy rewrite, and then samples, each new one once. */
async function* rewrites(model, prompt, path, code, tries) {
  const request = {
    messages: [{ role: "user", content: prompt }],
    prefill: `\`\`\`${extname(path).slice(1)}\n`,
    stop: ["\n```"],
    maxTokens: Math.ceil(code.length / 3) + 300,
    drafts: [code],
  };
  const seen = new Set([code.trimEnd()]);
  for (let made = 0; made < tries; ) {
    const samples = made === 0 ? 1 : Math.min(SAMPLES, tries - made);
    const settings = { ...request, samples, temperature: made === 0 ? 0 : 0.8, seed: made };
    const reply = await model.generate(settings, { signal: new AbortController().signal });
    for (const { text } of reply.samples ?? [reply]) {
      made++;
      if (seen.size < seen.add(text.trimEnd()).size) yield text.trimEnd();
    }
  }
}

/** Shows the right file and the failure, and has it rewritten until the tests pass. */
export async function plain({ model, tries = 64 }, { task, test, place }, folder) {
  const before = test ? shell(test, folder) : { passed: true };
  const failure = before.passed ? "" : `The tests print:\n${failureIn(before.output)}\n\n`;
  let passed = false;
  for (const path of place ? [place.path] : filesFor(task, folder)) {
    const file = join(folder, path);
    const source = readFileSync(file, { encoding: "utf8", flag: "a+" });
    const { start, end } =
      place && source.length > WHOLE_FILE_BYTES ? place : { start: 0, end: source.trimEnd().length };
    const code = source.slice(start, end);
    const prompt = `${path}:\n\`\`\`\n${code}\n\`\`\`\n\n${failure}Task: ${task}\n\nWrite the updated code.`;
    const margin = /^[ \t]*/.exec(code)[0];
    passed = false;
    for await (const text of rewrites(model, prompt, path, code, tries)) {
      const indented = text.startsWith(margin) ? text : text.replace(/^(?=.)/gm, margin);
      writeFileSync(file, source.slice(0, start) + indented + (source.slice(end) || "\n"));
      passed = !test || shell(test, folder, 15_000).passed;
      if (passed) break;
    }
    if (!passed) writeFileSync(file, source);
  }
  return { ok: passed, passed: passed && Boolean(test) };
}

function failureIn(output) {
  const start = output.search(/^\s*(not ok|_{3}|--- FAIL|\w*Error)/m);
  return start < 0 ? output.slice(-1000) : output.slice(start, start + 1000);
}
