// Everything in dist/ but the WebAssembly modules: tsc's output, and the bundles for pages.
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { bundleBrowser } from "./browser-bundle.mjs";
import { fail, root, run } from "./process.mjs";
import { bundleSandbox } from "./sandbox.mjs";
import { installPackages } from "./setup.mjs";
import { bundleSyntax } from "./syntax.mjs";

const dist = join(root, "dist");
const RECORD = join(dist, "built.json");
const SETTINGS = ["package.json", "package-lock.json", "tsconfig.json"];
const SOURCE_FOLDERS = ["bindings", "node", "web", "scripts/lib", "dist/wasm"];

/** What the last finished build recorded: its inputs' `stamp`, and the folders of the npm packages that it `bundled`. */
export const lastBuild = () => (existsSync(RECORD) ? JSON.parse(readFileSync(RECORD, "utf8")) : undefined);

function stampOfInputs() {
  const sources = SOURCE_FOLDERS.flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true }).map((name) => join(folder, name)),
  ).filter((file) => /\.(ts|m?js)$/.test(file));
  const hash = createHash("sha256");
  for (const file of [...SETTINGS, ...sources.sort()]) hash.update(`${file}\0`).update(readFileSync(join(root, file)));
  return hash.digest("hex");
}

function packagesIn(bundles, copied) {
  const files = bundles.flatMap(({ metafile }) =>
    Object.values(metafile.outputs).flatMap(({ inputs }) => Object.keys(inputs)),
  );
  const folders = files.flatMap((file) => file.match(/(node_modules\/(@[^/]+\/)?[^/]+\/)+/)?.[0] ?? []);
  return [...new Set([...folders, ...copied])].sort();
}

export async function buildTypeScript() {
  if (!existsSync(join(dist, "wasm"))) fail("dist/wasm is missing. Run npm run build first.");
  installPackages();
  const stamp = stampOfInputs();
  if (lastBuild()?.stamp === stamp) return;
  // tsc leaves the output of a source that was removed.
  for (const name of readdirSync(dist)) if (name !== "wasm") rmSync(join(dist, name), { recursive: true });
  run(process.execPath, [join(root, "node_modules/typescript/bin/tsc")]);
  const copied = await bundleSyntax();
  const bundles = await Promise.all([bundleSandbox(), bundleBrowser()]);
  writeFileSync(RECORD, JSON.stringify({ stamp, bundled: packagesIn(bundles.flat(), copied) }));
}
