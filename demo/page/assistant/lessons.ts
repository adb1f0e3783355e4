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
    // Adding the examples again would undo a correction to one of them.
    if (this.memory.size > 0) return;
    say("Learning from the examples");
    await this.memory.import(examples, { signal });
  }

  async teach(prompt: string, call: Call | undefined): Promise<void> {
    await this.memory?.add({ prompt, ...call });
  }

  async forgetCorrections(): Promise<void> {
    await this.memory?.clear();
    await this.memory?.import(examples);
  }
}
