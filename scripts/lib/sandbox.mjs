// The programs that run tests in a page. The sandbox can fetch nothing, so each is one file with all that it imports.
import { join } from "node:path";
import { root } from "./process.mjs";

export async function bundleSandbox() {
  const { build } = await import("esbuild");
  return build({
    absWorkingDir: root,
    entryPoints: ["node-test", "pytest"].map((name) => `web/sandbox/programs/${name}.ts`),
    outdir: join(root, "dist/sandbox"),
    bundle: true,
    format: "esm",
    target: "es2024",
    // Names stay, since assertion messages and stack traces show them.
    minifyWhitespace: true,
    minifySyntax: true,
    alias: { "node:assert": "assert", "node:util": "util", "node:process": "process" },
    // The ports of Node's modules read this global as they load.
    banner: { js: "globalThis.process = { env: {} };" },
    metafile: true,
    logLevel: "warning",
  });
}
