// `pipit teach`: a model writes examples for an app's tools, and those that pass their checks go to a file for review.
import { closeSync, existsSync, openSync, writeSync } from "node:fs";
import { join } from "node:path";
import { messageOf, PipitError } from "../../bindings/error.js";
import { localEmbedder } from "../../bindings/local/embedder.js";
import { teachExamples, type Written } from "../../bindings/teaching.js";
import { oneLine } from "../printable.js";
import { type AppCall, openApp } from "./app.js";
import { EXIT } from "./exit.js";
import { type OwnedModel, openModel, showFetching } from "./model.js";
import { counted, type Terminal } from "./terminal.js";
import { usage } from "./usage.js";

interface Tally {
  examples: number;
  nearMisses: number;
  /** By cause. */
  dropped: Record<string, number>;
}

export async function teach(call: AppCall): Promise<number> {
  const { options, terminal, signal } = call;
  const { count = 30, nearMisses = 5, lang = "en", force = false } = options;
  const app = await openApp(call);
  const owned: { dispose?(): unknown }[] = [app];
  try {
    if (!app.tools) usage("Give a folder with tools.json, or --agent, a module whose default export is your Agent.");
    const path = options.out ?? join(app.folder ?? ".", "taught.jsonl");
    if (!force && existsSync(path)) usage(`${path} is there already. Name another file with --out, or add --force.`);
    const names = options.tool ?? Object.keys(app.tools);
    const stray = names.find((name) => !Object.hasOwn(app.tools ?? {}, name));
    if (stray) usage(`--tool names "${stray}", which is not one of the tools.`);

    const model: OwnedModel = await openModel(options, terminal, signal);
    owned.push(model);
    const source = options.embedder ?? (/^en\b/i.test(lang) ? undefined : "multilingual");
    const embedder = await localEmbedder(source, {
      signal,
      onProgress: (progress) => showFetching(terminal, progress),
    });
    owned.push(embedder);
    const file = new Review(path, force, names, terminal);
    owned.push(file);
    const known = app.examples?.map(({ prompt }) => prompt);
    const lesson = { tools: app.tools, only: names, model, embedder, count, nearMisses, lang, known };
    await teachExamples(lesson, { signal, onEvent: (written) => file.take(written) });

    const { tallies, kept } = file;
    for (const [tool, tally] of tallies)
      terminal.say(describe(tool, tally), tally.examples < count ? "yellow" : undefined);
    const review = "A model wrote them, and nothing checks that a near miss is one: read them before you use them.";
    terminal.say(
      kept > 0 ? `Wrote ${counted(kept, "line")} to ${path}. ${review}` : "Nothing passed. Try a larger model.",
    );
    terminal.data({ path: kept > 0 ? path : null, tools: Object.fromEntries(tallies) });
    return kept > 0 && [...tallies.values()].every(({ examples }) => examples >= count) ? EXIT.done : EXIT.unfinished;
  } finally {
    for (const part of owned) await part.dispose?.();
  }
}

/** Each line is written as it passes, so a run that fails or is stopped keeps its work. The first one opens the file. */
class Review {
  readonly tallies: Map<string, Tally>;
  kept = 0;
  #descriptor: number | undefined;

  constructor(
    private readonly path: string,
    private readonly replaces: boolean,
    tools: string[],
    private readonly terminal: Terminal,
  ) {
    this.tallies = new Map(tools.map((tool) => [tool, { examples: 0, nearMisses: 0, dropped: {} }]));
  }

  take({ tool, example, fault }: Written): void {
    const tally = this.tallies.get(tool) as Tally;
    if (fault) tally.dropped[fault] = (tally.dropped[fault] ?? 0) + 1;
    if (fault || !example) return;
    try {
      this.#descriptor ??= openSync(this.path, this.replaces ? "w" : "wx");
      writeSync(this.#descriptor, `${JSON.stringify(example)}\n`);
    } catch (cause) {
      throw new PipitError("storage-failed", `Could not write ${this.path}: ${messageOf(cause)}.`, { cause });
    }
    tally[example.tool ? "examples" : "nearMisses"]++;
    this.terminal.status(`${++this.kept} kept: ${oneLine(example.prompt)}`);
  }

  dispose(): void {
    if (this.#descriptor !== undefined) closeSync(this.#descriptor);
  }
}

function describe(tool: string, { examples, nearMisses, dropped }: Tally): string {
  const causes = Object.entries(dropped).map(([cause, number]) => `${number} because ${cause}`);
  const rest = causes.length > 0 ? ` Dropped ${causes.join(", ")}.` : "";
  return `${tool}: ${counted(examples, "example")} and ${nearMisses} near ${nearMisses === 1 ? "miss" : "misses"}.${rest}`;
}
