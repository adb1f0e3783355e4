// `npm test` for a project whose test script is `node --test`. It prints TAP. The bundler swaps Node's modules for ports.
import assert from "node:assert";
import process from "node:process";
import util from "node:util";
import buffer from "buffer";
import picomatch from "picomatch/posix.js";
import { toText } from "../../../bindings/coding/bytes.js";
import type { FileSet } from "../protocol.js";
import { installGlobals, watchExit } from "./globals.js";
import { Harness, type TestEnd } from "./harness.js";
import { Modules, placesIn } from "./modules.js";
import { serving } from "./serve.js";

const CODE = "{js,cjs,mjs,ts,cts,mts}";
/** Where Node looks when it is given no file. */
const USUAL_TESTS = [`**/{*.test,*-test,*_test,test-*,test}.${CODE}`, `**/test/**/*.${CODE}`];
const NAME_OPTIONS = ["--test-name-pattern", "--testNamePattern", "--grep", "-t", "-g", "-k"];

/** The words after `node` in the project's test script. */
function scriptArguments(files: FileSet): string[] {
  const manifest = files.get("package.json");
  const script: string = (manifest && JSON.parse(toText(manifest)).scripts?.test) || "node --test";
  const [program, ...words] = script.trim().split(/\s+/);
  if (program !== "node" || /[&|;]/.test(script)) {
    throw new Error(`The test script is "${script}", and a page can run only "node --test". Use the pipit command.`);
  }
  return words.map((word) => word.replace(/^["']|["']$/g, ""));
}

function readArguments(words: string[]): { places: string[]; pattern?: RegExp } {
  const all = words.flatMap((word) => (word.startsWith("--") ? word.split(/=(.*)/s, 2) : word));
  const isValue = (index: number) =>
    all[index - 1] === "--test-reporter" || NAME_OPTIONS.includes(all[index - 1] ?? "");
  const pattern = all.find((_, index) => NAME_OPTIONS.includes(all[index - 1] ?? ""));
  const places = all.filter((word, index) => !word.startsWith("-") && !isValue(index));
  return { places, pattern: pattern === undefined ? undefined : new RegExp(pattern) };
}

function testFiles(files: FileSet, places: string[]): string[] {
  const paths = [...files.keys()];
  if (places.length === 0) return paths.filter((path) => picomatch.isMatch(path, USUAL_TESTS));
  const named = places.map((place) => place.replace(/^\.\/|\/$/g, ""));
  const globs = named.flatMap((place) => [place, `${place}/**/*.${CODE}`]);
  return paths.filter((path) => named.includes(path) || picomatch.isMatch(path, globs));
}

class Tap {
  readonly counts = { tests: 0, pass: 0, fail: 0, skipped: 0, todo: 0 };

  /** The verdicts alone, which no amount of logging can crowd out. */
  text = "";

  constructor(private readonly show: (text: string) => void) {}

  private print(text: string): void {
    this.text += text;
    this.show(text);
  }

  report(file: string, { name, directive, failure }: TestEnd): void {
    const kind = directive ? ({ SKIP: "skipped", TODO: "todo" } as const)[directive] : failure ? "fail" : "pass";
    this.counts[kind]++;
    const title = name.replaceAll("#", "\\#").replaceAll("\n", " ") + (directive ? ` # ${directive}` : "");
    this.print(`${failure && directive !== "SKIP" ? "not ok" : "ok"} ${++this.counts.tests} - ${title}\n`);
    if (!failure || directive) return;
    const { error } = failure;
    const block = (key: string, lines: string[]) => [`${key}: |-`, ...lines.map((line) => `  ${line}`)];
    const message = error instanceof Error ? `${error.name}: ${error.message.trim()}` : util.inspect(error);
    const lines = [
      "---",
      `location: ${file}`,
      ...(name === file ? ["exitCode: 1"] : []),
      ...block("error", message.split("\n")),
      ...block("stack", placesIn(error)),
    ];
    this.print([...lines, "..."].map((line) => `  ${line}\n`).join(""));
  }

  finish(): void {
    this.print(`1..${this.counts.tests}\n`);
    for (const [name, count] of Object.entries(this.counts)) this.print(`# ${name} ${count}\n`);
  }
}

/** Each file gets modules of its own, as it would get a process. */
async function runFile(file: string, files: FileSet, tap: Tap, pattern?: RegExp): Promise<void> {
  const before = tap.counts.tests;
  const fail = (error: unknown) => tap.report(file, { name: file, failure: { error } });
  const { promise: crashed, reject: crash } = Promise.withResolvers();
  const onStrayError = (event: Event) => {
    event.preventDefault();
    crash("reason" in event ? event.reason : (event as ErrorEvent).error);
  };
  Object.assign(globalThis, { onunhandledrejection: onStrayError });
  addEventListener("error", onStrayError);

  const exit = watchExit();
  // Nothing runs after process.exit in Node, so nothing is reported.
  const harness = new Harness(file, (end) => exit.wasCalled() || tap.report(file, end), pattern);
  const builtIn = { test: harness.module, assert, "assert/strict": assert.strict, util, process, buffer };
  const run = async () => {
    await new Modules(files, builtIn).start(file);
    await harness.run();
    // A rejection that no one handles is reported in a later task.
    for (const _ of [1, 2]) await new Promise((resolve) => setTimeout(resolve));
  };
  await Promise.race([run(), crashed, exit.called]).catch((error) => exit.wasCalled() || fail(error));
  if (exit.code() !== 0) fail(new Error(`The file ended with exit code ${exit.code()}.`));
  removeEventListener("error", onStrayError);
  // A file of plain assertions counts as one test.
  if (tap.counts.tests === before) tap.report(file, { name: file });
}

export default serving(async (_assets, print) => {
  const log = (...values: unknown[]) => print(`${util.format(...values).replace(/^/gm, "# ")}\n`);
  Object.assign(console, { log, info: log, warn: log, error: log, debug: log });
  installGlobals();

  return async ({ files, args }) => {
    const [own, asked] = [readArguments(scriptArguments(files)), readArguments(args)];
    const chosen = testFiles(files, asked.places.length > 0 ? asked.places : own.places);
    if (chosen.length === 0) throw new Error("No test files were found. Name one such as cart.test.js.");
    const tap = new Tap(print);
    for (const file of chosen) await runFile(file, files, tap, asked.pattern ?? own.pattern);
    tap.finish();
    return { exitCode: tap.counts.fail > 0 ? 1 : 0, report: tap.text };
  };
});
