import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { root } from "../../scripts/lib/process.mjs";

/** What a page loads when it imports all of `pipit-agent/web`, before anything is used. */
export async function elementBundle() {
  const { metafile, outputFiles } = await build({
    absWorkingDir: root,
    entryPoints: { element: "dist/web/index.js" },
    outdir: "out",
    ...{ bundle: true, splitting: true, minify: true, format: "esm", write: false, metafile: true },
  });
  const loaded = new Set(["out/element.js"]);
  for (const name of loaded) {
    for (const { path, kind } of metafile.outputs[name].imports) if (kind === "import-statement") loaded.add(path);
  }
  const sizeOf = (name) =>
    gzipSync(outputFiles.find(({ path }) => path.replaceAll("\\", "/").endsWith(name)).contents).length;
  return {
    gzipped: [...loaded].reduce((sum, name) => sum + sizeOf(name), 0),
    inputs: [...loaded].flatMap((name) => Object.keys(metafile.outputs[name].inputs)),
  };
}
