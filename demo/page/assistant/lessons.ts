import type { Call, Memory } from "pipit-agent";
import { loadPack, type PackOptions } from "pipit-agent/local";

/** The assistant's memory: the pack that the page's build wrote, and the corrections that a person has added. */
export class Lessons {
  memory: Memory | undefined;

  async load(options: PackOptions): Promise<Memory> {
    const { memory } = await loadPack("pipit/pack.json", { name: "demo-home", ...options });
    // 0.1.0's add_to_list took one item.
    const outdated = (await memory.list()).filter(({ tool, args }) => tool === "add_to_list" && args?.item);
    await memory.add(outdated.map(({ prompt, tool, args }) => ({ prompt, tool, args: { items: [args?.item] } })));
    this.memory = memory;
    return memory;
  }

  async teach(prompt: string, call: Call | undefined): Promise<void> {
    await this.memory?.add({ prompt, ...call });
  }

  async forgetCorrections(): Promise<void> {
    await this.memory?.clear();
  }
}
