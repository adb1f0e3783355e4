import { readFile } from "node:fs/promises";
import { join, relative } from "node:path";
import type { Plugin } from "esbuild";
import { PipitError } from "../bindings/error.js";
import { DIST, relocateFileUrls } from "./file-urls.js";

const NAMESPACE = "pipit-file";

/** Makes esbuild put Pipit's `.wasm` files, worker and test runners beside a page's bundle, as Vite and webpack do. */
export function pipit(): Plugin {
  return {
    name: "pipit",
    setup(build) {
      const { format, platform } = build.initialOptions;
      if (platform === "node") {
        throw new PipitError("unsupported", 'For Node, use external: ["pipit-agent"] in place of this plugin.');
      }
      if (format !== "esm") {
        throw new PipitError("unsupported", 'Pipit finds its files by import.meta.url, so set format: "esm".');
      }
      relocateFileUrls(build, (file, imports) => {
        const name = `pipitFile${imports.length}`;
        imports.push(`import ${name} from ${JSON.stringify(`${NAMESPACE}:${file}`)};`);
        return name;
      });
      // Paths within the package keep the user's own folders out of the bundle.
      build.onResolve({ filter: new RegExp(`^${NAMESPACE}:`) }, ({ path }) => ({
        path: relative(DIST, path.slice(NAMESPACE.length + 1)),
        namespace: NAMESPACE,
        sideEffects: false,
      }));
      build.onLoad({ filter: /./, namespace: NAMESPACE }, async ({ path }) => ({
        contents: await readFile(join(DIST, path)),
        loader: "file",
      }));
    },
  };
}
