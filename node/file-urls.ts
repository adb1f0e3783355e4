import { readFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import type { PluginBuild } from "esbuild";

export const DIST = fileURLToPath(new URL("..", import.meta.url));
const FILE_URL = /new URL\("([\w./-]+)", ?import\.meta\.url\)/g;

/** The worker's source imports other files. This copy of it stands alone, so it can be moved. */
export const WORKER = { source: join(DIST, "web/engine/worker.js"), bundled: join(DIST, "browser/worker.js") };

/**
 * esbuild moves code and leaves its `new URL("file", import.meta.url)` as it was. This replaces each "file" in Pipit's
 * own code by the expression that `locate` gives for its full path. `locate` may add import statements that it needs.
 */
export function relocateFileUrls(build: PluginBuild, locate: (file: string, imports: string[]) => string): void {
  build.onLoad({ filter: /[\\/]dist[\\/].*\.js$/, namespace: "file" }, async ({ path }) => {
    if (!path.startsWith(DIST)) return undefined;
    const imports: string[] = [];
    const code = (await readFile(path, "utf8")).replace(FILE_URL, (_, name: string) => {
      const file = resolve(dirname(path), name);
      return `new URL(${locate(file === WORKER.source ? WORKER.bundled : file, imports)}, import.meta.url)`;
    });
    return { contents: [code, ...imports].join("\n") };
  });
}
