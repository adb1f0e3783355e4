// dist/syntax: tree-sitter and its grammars. Their packages also hold native builds, which users should not have to install.
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./process.mjs";

const outdir = join(root, "dist/syntax");
const FILES = {
  "tree-sitter": "web-tree-sitter/web-tree-sitter.wasm",
  python: "tree-sitter-python/tree-sitter-python.wasm",
  javascript: "tree-sitter-javascript/tree-sitter-javascript.wasm",
  typescript: "tree-sitter-typescript/tree-sitter-typescript.wasm",
  tsx: "tree-sitter-typescript/tree-sitter-tsx.wasm",
  go: "tree-sitter-go/tree-sitter-go.wasm",
  rust: "tree-sitter-rust/tree-sitter-rust.wasm",
};

/** Returns the folders of the packages that it took files from. */
export async function bundleSyntax() {
  const { build } = await import("esbuild");
  await build({
    stdin: { contents: 'export { Language, Parser } from "web-tree-sitter";', resolveDir: root },
    outfile: join(outdir, "tree-sitter.js"),
    bundle: true,
    format: "esm",
    target: "es2024",
    minify: true,
    // Pipit loads the modules itself. Code that looks for files would only lead users' bundlers astray, and no grammar
    // has JavaScript to evaluate.
    define: {
      eval: "undefined",
      process: "undefined",
      "globalThis.process": "undefined",
      "import.meta.url": '"file:///"',
    },
    plugins: [
      {
        name: "no-node",
        setup(builder) {
          builder.onResolve({ filter: /^(fs\/promises|module)$/ }, ({ path }) => ({ path, namespace: "empty" }));
          builder.onLoad({ filter: /./, namespace: "empty" }, () => ({ contents: "" }));
        },
      },
    ],
    logLevel: "error",
  });
  for (const [name, file] of Object.entries(FILES)) {
    copyFileSync(join(root, "node_modules", file), join(outdir, `${name}.wasm`));
  }
  return Object.values(FILES).map((file) => `node_modules/${file.split("/")[0]}/`);
}
