// dist/browser: the package for a plain script tag, with its npm dependencies inside. Built from tsc's output.
import { basename, join, relative } from "node:path";
import { root } from "./process.mjs";

const outdir = join(root, "dist/browser");
const COMMON = {
  absWorkingDir: root,
  bundle: true,
  format: "esm",
  target: "es2024",
  minify: true,
  metafile: true,
  logLevel: "warning",
};

const PAGE = `
  export * from "./bindings/index.js";
  export * from "./bindings/local/index.js";
  export * from "./bindings/coding/index.js";
  export * from "./web/index.js";`;

// One file serves as the engine's worker and as its threads, so that it works under any name.
const WORKER = `
  if (self.name.startsWith("em-pthread")) import("./wasm/engine-threads.js");
  else import("./web/engine/worker.js");`;

const source = (contents) => ({ contents, resolveDir: join(root, "dist") });
const plugin = (name, setup) => ({ name, setup });

/** Leaves the glue of the optional modules beside their `.wasm` files, to be fetched with them. */
const lazyGlue = plugin("lazy-glue", (build) => {
  build.onLoad({ filter: /wasm[\\/](core-\w+|engine(-threads)?)\.js$/ }, ({ path }) => ({
    contents: `export default async (options) => (await import("../wasm/${basename(path)}")).default(options);`,
  }));
  build.onResolve({ filter: /^\.\.\/wasm\/(core-|engine)/ }, ({ path }) => ({ path, external: true }));
});

export async function bundleBrowser() {
  // On a fresh clone, neither of these is there until the build has begun.
  const { build } = await import("esbuild");
  const { relocateFileUrls } = await import("../../dist/node/file-urls.js");
  const address = (file) => JSON.stringify(relative(outdir, file).replaceAll("\\", "/"));
  const inPage = plugin("urls", (builder) => relocateFileUrls(builder, address));
  const inWorker = plugin("urls", (builder) =>
    relocateFileUrls(builder, (file) => (file.endsWith(".js") ? "import.meta.url" : address(file))),
  );
  return Promise.all([
    build({
      ...COMMON,
      stdin: source(PAGE),
      outdir,
      entryNames: "pipit",
      splitting: true,
      plugins: [lazyGlue, inPage],
    }),
    build({ ...COMMON, stdin: source(WORKER), outdir, entryNames: "worker", plugins: [inWorker] }),
  ]);
}
