import { type Call, Memory } from "pipit-agent";
import { localEmbedder } from "pipit-agent/local";
import { EMBEDDER, locate } from "../models/catalog.js";
import type { Companion, Loading } from "../models/slot.js";
import examples from "./examples.jsonl?raw";

/** The assistant's memory: the examples that come with the page, and the corrections that a person has added. */
export class Lessons implements Companion {
  readonly name = EMBEDDER;
  memory: Memory | undefined;

  async load({ signal, onProgress, say }: Loading): Promise<void> {
    if (!this.memory) {
      const embedder = await localEmbedder((await locate(EMBEDDER)).source, { signal, onProgress });
      say("Opening memory");
      this.memory = await Memory.open({ name: "demo-home", embedder, signal });
    }
    const stored = await this.memory.list({ signal });
    // 0.1.0's add_to_list took one item.
    const outdated = stored.filter(({ tool, args }) => tool === "add_to_list" && args?.item);
    await this.memory.add(
      outdated.map(({ prompt, tool, args }) => ({ prompt, tool, args: { items: [args?.item] } })),
      { signal },
    );
    // A correction that 0.1.0 stored does not name the example that it overrules, so adding that again would undo it.
    const prompts = new Set(stored.map(({ prompt }) => prompt));
    const fresh = examples.split("\n").filter((line) => line && !prompts.has(JSON.parse(line).prompt));
    if (fresh.length === 0) return;
    say("Learning from the examples");
    await this.memory.import(fresh.join("\n"), { signal });
  }

  async teach(prompt: string, call: Call | undefined): Promise<void> {
    await this.memory?.add({ prompt, ...call });
  }

  async forgetCorrections(): Promise<void> {
    await this.memory?.clear();
    await this.memory?.import(examples);
  }
}
