// The part of node:test that most tests use: tests, suites, hooks, subtests, skip, todo and timeout.
import assert from "node:assert";

type Body = (context: object, done: (error?: unknown) => void) => unknown;
type Hook = "before" | "after" | "beforeEach" | "afterEach";

interface Options {
  skip?: unknown;
  todo?: unknown;
  timeout?: number;
}

export interface TestEnd {
  name: string;
  directive?: "SKIP" | "TODO";
  failure?: { error: unknown };
}

class Test {
  readonly hooks: Record<Hook, Body[]> = { before: [], after: [], beforeEach: [], afterEach: [] };
  /** Of a suite: what it declared and has not run yet. */
  readonly pending: Test[] = [];
  /** A suite has this in place of a body. */
  fill?: (context: object) => unknown;

  constructor(
    readonly name: string,
    readonly options: Options = {},
    readonly parent?: Test,
    readonly body?: Body,
  ) {}

  /** This test's suites, the outermost first. */
  get ancestors(): Test[] {
    return this.parent ? [...this.parent.ancestors, this.parent] : [];
  }
}

/** Reads `([name], [options], [body])`. */
function declaration(args: unknown[], preset: Options) {
  const body = args.find((arg) => typeof arg === "function") as Body | undefined;
  const name = typeof args[0] === "string" ? args[0] : body?.name || "<anonymous>";
  return { name, body, options: { ...(args.find((arg) => typeof arg === "object") as Options), ...preset } };
}

function withVariants(declare: (args: unknown[], preset: Options) => unknown) {
  const variant =
    (preset: Options) =>
    (...args: unknown[]) =>
      declare(args, preset);
  return Object.assign(variant({}), {
    skip: variant({ skip: true }),
    todo: variant({ todo: true }),
    only: variant({}),
  });
}

async function call(body: Body, context: object, timeout?: number): Promise<void> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  await new Promise<unknown>((resolve, reject) => {
    if (Number.isFinite(timeout)) timer = setTimeout(reject, timeout, new Error(`test timed out after ${timeout}ms`));
    const returned = body(context, (error) => (error ? reject(error) : resolve(undefined)));
    // A body that takes a second parameter ends by calling it.
    Promise.resolve(returned).then(body.length < 2 ? resolve : undefined, reject);
  }).finally(() => clearTimeout(timer));
}

/** The tests of one file. */
export class Harness {
  readonly #root: Test;
  readonly #report: (end: TestEnd) => void;
  readonly #pattern: RegExp | undefined;
  /** The suite that new tests and hooks join. */
  #open: Test;

  constructor(file: string, report: (end: TestEnd) => void, pattern?: RegExp) {
    this.#root = this.#open = new Test(file);
    this.#report = report;
    this.#pattern = pattern;
  }

  /** What `import "node:test"` gives. */
  get module() {
    const test = withVariants(async (args, preset) => {
      const { name, options, body } = declaration(args, preset);
      this.#open.pending.push(new Test(name, options, this.#open, body ?? (() => {})));
    });
    const describe = withVariants(async (args, preset) => {
      const { name, options, body } = declaration(args, preset);
      // Its body waits for its turn, so that an asynchronous one declares into the right suite.
      this.#open.pending.push(Object.assign(new Test(name, options, this.#open), { fill: body }));
    });
    return Object.assign(test, { test, it: test, describe, suite: describe }, this.#hooksOf());
  }

  run(): Promise<void> {
    return this.#runSuite(this.#root);
  }

  #hooksOf(test?: Test) {
    const adding = (hook: Hook) => (body: Body) => void (test ?? this.#open).hooks[hook].push(body);
    const [before, after] = [adding("before"), adding("after")];
    return { before, after, beforeEach: adding("beforeEach"), afterEach: adding("afterEach") };
  }

  async #runSuite(suite: Test): Promise<void> {
    const { name, options, hooks } = suite;
    if (options.skip) return this.#report({ name, directive: "SKIP" });
    try {
      this.#open = suite;
      await suite.fill?.({ name });
      for (const hook of hooks.before) await call(hook, { name });
      // The list grows if a running test declares another.
      for (const child of suite.pending) {
        await (child.body ? this.#runTest(child) : this.#runSuite(child));
        this.#open = suite;
      }
      for (const hook of hooks.after) await call(hook, { name });
    } catch (error) {
      this.#report({ name, failure: { error } });
    }
  }

  async #runTest(test: Test): Promise<void> {
    const { name, options, ancestors, body } = test;
    const isWanted = [test, ...ancestors.slice(1)].some((named) => this.#pattern?.test(named.name) ?? true);
    if (options.skip || !isWanted || !body) return this.#report({ name, directive: "SKIP" });

    const end: TestEnd = { name, directive: [test, ...ancestors].some(isTodo) ? "TODO" : undefined };
    let subtests: Promise<unknown> = Promise.resolve();
    const context = {
      ...this.#hooksOf(test),
      name,
      assert,
      diagnostic: (message: string) => console.log(message),
      skip: () => Object.assign(end, { directive: "SKIP" }),
      todo: () => Object.assign(end, { directive: "TODO" }),
      before: (hook: Body) => (subtests = subtests.then(() => attempt(hook))),
      test: withVariants((args, preset) => {
        const subtest = declaration(args, preset);
        const run = () => this.#runTest(new Test(subtest.name, subtest.options, test, subtest.body ?? (() => {})));
        subtests = subtests.then(run);
        return subtests;
      }),
    };
    const attempt = (step: Body): Promise<void> =>
      call(step, context, options.timeout).catch((error) => {
        end.failure ??= { error };
      });

    for (const hook of ancestors.flatMap(({ hooks }) => hooks.beforeEach)) await attempt(hook);
    if (!end.failure) await attempt(body);
    await subtests;
    const cleanups = [...test.hooks.after, ...ancestors.toReversed().flatMap(({ hooks }) => hooks.afterEach)];
    for (const hook of cleanups) await attempt(hook);
    this.#report(end);
  }
}

const isTodo = ({ options }: Test) => Boolean(options.todo);
