// `pipit pack`: writes what a site serves, so that its visitors embed, train and convert nothing.
import { join } from "node:path";
import { filesOf } from "../../bindings/local/pack/manifest.js";
import type { Memory } from "../../bindings/memory/index.js";
import { MANIFEST } from "../pack/folder.js";
import { writePack } from "../pack/write.js";
import { oneLine } from "../printable.js";
import { type AppCall, openApp } from "./app.js";
import { EXIT } from "./exit.js";
import { showFetching } from "./model.js";
import { counted } from "./terminal.js";
import { usage } from "./usage.js";

export async function pack(call: AppCall): Promise<number> {
  const { options, terminal, signal } = call;
  const { out = "pipit", embedder, withModel } = options;
  const app = await openApp(call);
  try {
    const all = app.examples ?? (await (app.agent?.memory as Partial<Memory> | undefined)?.list?.()) ?? [];
    if (!app.examples && !app.tools)
      usage("Give a file of examples, a folder with examples.jsonl or tools.json, or --agent.");
    // A learned example is what one user said, and a pack is public.
    const examples = all.filter(({ learned }) => !learned);
    if (examples.length < all.length)
      terminal.note(`Left out: ${counted(all.length - examples.length, "learned example")}.`);
    const stray = app.tools && examples.find(({ tool }) => tool && !Object.hasOwn(app.tools ?? {}, tool));
    if (stray) usage(`The example "${oneLine(stray.prompt)}" calls ${stray.tool}, which is not one of the tools.`);

    terminal.status(`Learning from ${counted(examples.length, "example")}…`);
    const contents = { examples, tools: app.tools, embedder, model: withModel, signal };
    const written = await writePack(out, { ...contents, onProgress: (progress) => showFetching(terminal, progress) });
    const { manifest } = written;
    for (const { file, size } of filesOf(manifest)) terminal.say(`${(size / 1e6).toFixed(2).padStart(8)} MB  ${file}`);
    terminal.say(
      `Packed ${counted(written.examples, "example")}. Serve this file and those beside it: ${join(out, MANIFEST)}`,
    );
    terminal.data({ path: join(out, MANIFEST), ...written });
    return EXIT.done;
  } finally {
    await app.dispose();
  }
}
