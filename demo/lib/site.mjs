// Builds the demo page into static files.
import { createHash } from "node:crypto";
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { build } from "vite";
import { readExamples } from "../../dist/bindings/memory/examples.js";
import { writePack } from "../../dist/node/pack/write.js";
import { root } from "../../scripts/lib/process.mjs";

const SOURCE = join(root, "demo/page");
export const SITE = join(root, "demo/dist");

/** The package declares its files free of side effects, but the page's own define elements. */
const keepImports = {
  name: "keep-imports",
  transform: { filter: { id: /demo\/page\// }, handler: () => ({ moduleSideEffects: true }) },
};

/** `python` is what `pythonFolder` gave. Without it, the page says that Python is missing when tests need it. */
export async function buildSite({ outDir = SITE, python } = {}) {
  const pythonPath = `python/${basename(python ?? "missing")}/`;
  const rolldownOptions = { checks: { bundlerTimings: false, ineffectiveDynamicImport: false } };
  await build({
    root: SOURCE,
    base: "./",
    configFile: false,
    logLevel: "warn",
    define: { PYTHON_FOLDER: JSON.stringify(pythonPath) },
    plugins: [keepImports],
    worker: { format: "es", rolldownOptions },
    build: {
      outDir,
      emptyOutDir: true,
      rolldownOptions,
      reportCompressedSize: false,
      chunkSizeWarningLimit: 1000,
      // Browsers from before these lack light-dark(), and Vite's stand-in for it ignores the page's own switch.
      cssTarget: ["chrome123", "firefox120", "safari17.5"],
    },
  });
  writeServiceWorker(outDir, pythonPath);
  if (python) cpSync(python, join(outDir, pythonPath), { recursive: true });
  return outDir;
}

/** The assistant's embedder and trained memory. */
export async function packAssistant(site, { onProgress } = {}) {
  const examples = await readExamples(readFileSync(join(SOURCE, "assistant/examples.jsonl")));
  await writePack(join(site, "pipit"), { examples, onProgress });
}

function writeServiceWorker(outDir, pythonPath) {
  const assets = readdirSync(join(outDir, "assets")).map((name) => `assets/${name}`);
  const large = assets.sort().filter((name) => /\.(wasm|gguf)$/.test(name));
  const files = ["./", "icon.svg", "models.json", ...assets.filter((name) => !large.includes(name))];
  const version = createHash("sha256")
    .update(assets + pythonPath + readFileSync(join(outDir, "index.html")))
    .digest("hex");
  const script = readFileSync(join(SOURCE, "offline.js"), "utf8");
  writeFileSync(join(outDir, "offline.js"), `const BUILD = ${JSON.stringify({ version, files, large })};\n${script}`);
}
