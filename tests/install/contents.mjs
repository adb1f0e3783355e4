// What the tarball holds, and what each entry brings with it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { build } from "esbuild";
import { publint } from "publint";
import { root } from "../../scripts/lib/process.mjs";
import { lastBuild } from "../../scripts/lib/typescript.mjs";
import { installed, project, tarball } from "./packed.mjs";
import { output } from "./project.mjs";

const BROWSER_ENTRIES = ["", "/local", "/coding", "/web", "/adapters", "/testing"].map((name) => `pipit-agent${name}`);

/** The files that a page loads at once for this code, and those that it could ever load. */
async function filesOf(contents) {
  const { metafile } = await build({
    absWorkingDir: project,
    stdin: { contents, resolveDir: project },
    outdir: "unwritten",
    write: false,
    bundle: true,
    splitting: true,
    format: "esm",
    metafile: true,
  });
  const loaded = new Set(["unwritten/stdin.js"]);
  for (const chunk of loaded) {
    for (const { path, kind } of metafile.outputs[chunk].imports) if (kind === "import-statement") loaded.add(path);
  }
  const atOnce = [...loaded].flatMap((chunk) => Object.keys(metafile.outputs[chunk].inputs));
  return { atOnce, ever: Object.keys(metafile.inputs) };
}

const matching = (files, pattern) => files.filter((file) => pattern.test(file));

test("publint has nothing to say", async () => {
  const { messages } = await publint({ pack: { tarball: new Uint8Array(readFileSync(tarball)).buffer } });
  assert.deepEqual(messages, []);
});

for (const [module, resolution] of [
  ["nodenext", "nodenext"],
  ["esnext", "bundler"],
]) {
  test(`types resolve under ${resolution}, with the package's own declarations checked`, async () => {
    const options = [
      "--noEmit",
      "--strict",
      "--target",
      "es2024",
      "--module",
      module,
      "--moduleResolution",
      resolution,
    ];
    const tsc = join(root, "node_modules/typescript/bin/tsc");
    assert.equal(await output(project, "node", tsc, ...options, "types.ts"), "");
  });
}

test("the entries for a page hold no Node code", async () => {
  // esbuild fails on an import of one of Node's own modules.
  const { ever } = await filesOf(BROWSER_ENTRIES.map((name) => `export * from "${name}";`).join("\n"));
  assert.ok(ever.includes("node_modules/pipit-agent/dist/web/engine/host.js"));
  assert.deepEqual(matching(ever, /pipit-agent\/dist\/node\//), []);
});

test("pipit-agent alone brings no coding, page or engine code", async () => {
  const { atOnce, ever } = await filesOf('export * from "pipit-agent";');
  assert.ok(atOnce.includes("node_modules/pipit-agent/dist/wasm/core.js"));
  assert.deepEqual(matching(ever, /coding|web\/(chat|workspace|sandbox)|\/lit/), []);
  // Memory fetches the engine when it is given no embedder.
  assert.deepEqual(matching(atOnce, /engine|bindings\/local/), []);
});

test("the package has a notice for everything that it bundles or compiles", () => {
  const notices = readFileSync(join(installed, "NOTICES.md"), "utf8");
  const named = notices.match(/^## .*/gm).flatMap((heading) => heading.slice(3).split(", "));
  const bundled = lastBuild().bundled.map((folder) => folder.split("node_modules/").at(-1).slice(0, -1));
  assert.ok(bundled.includes("lit") && bundled.includes("sucrase"));
  const missing = [...bundled, "llama.cpp and ggml", "hnswlib", "Emscripten"].filter((name) => !named.includes(name));
  assert.deepEqual(missing, [], `Run npm run notices, to add ${missing}.`);
});
