// An isolated page with the package bundled as an app would ship it, the models, and the peers.
import { join } from "node:path";
import { build } from "esbuild";
import { root } from "../../scripts/lib/process.mjs";
import { openPage } from "../../tests/support/browser.mjs";
import { defaultEmbedder, smolModel } from "../../tests/support/models.mjs";

const folder = join(root, "build/bench");

export async function openBenchPage() {
  await build({
    absWorkingDir: root,
    entryPoints: { index: "dist/bindings/local/index.js", worker: "dist/web/engine/worker.js" },
    external: ["*/engine-threads.js"],
    outdir: join(folder, "web/engine"),
    bundle: true,
    minify: true,
    format: "esm",
  });
  const model = await smolModel();
  const files = {
    "/chat.gguf": model,
    "/embedder.gguf": await defaultEmbedder(),
    "/build/bench/wasm/": join(root, "dist/wasm"),
  };
  return { ...(await openPage({ files, isolated: true, onDisk: true })), model };
}
