// A real workerd on loopback, running a Worker that is bundled as Wrangler bundles one.
import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { build } from "esbuild";
import workerd from "workerd";
import { freePort, startServer } from "./servers.mjs";

/** Writes the bundle into `folder`, with the .wasm and .bin files that it imports. Returns those files' names. */
async function bundle(entry, folder, files) {
  const attached = new Set();
  const setup = (builder) =>
    builder.onResolve({ filter: /\.(wasm|bin)$/ }, ({ path, resolveDir }) => {
      const name = basename(path);
      copyFileSync(files[name] ?? resolve(resolveDir, path), join(folder, name));
      attached.add(name);
      return { path: `./${name}`, external: true };
    });
  await build({
    entryPoints: [entry],
    outfile: join(folder, "worker.js"),
    bundle: true,
    format: "esm",
    conditions: ["workerd", "worker", "browser"],
    plugins: [{ name: "modules", setup }],
    logLevel: "silent",
  });
  return [...attached];
}

function config(port, attached, vars) {
  const module = (name) => `(name = "${name}", ${name.endsWith(".wasm") ? "wasm" : "data"} = embed "${name}")`;
  const binding = ([name, value]) => `(name = "${name}", text = ${JSON.stringify(value)})`;
  return `using Workerd = import "/workerd/workerd.capnp";
    const config :Workerd.Config = (
      services = [
        (name = "main", worker = (
          compatibilityDate = "2026-01-01",
          modules = [${['(name = "worker.js", esModule = embed "worker.js")', ...attached.map(module)]}],
          bindings = [${Object.entries(vars).map(binding)}],
          globalOutbound = "loopback")),
        (name = "loopback", network = (allow = ["local"]))],
      sockets = [(name = "http", address = "127.0.0.1:${port}", http = (), service = "main")]);`;
}

/** `vars` become the Worker's `env`. `files` says where an imported file is, by name, when not beside its importer. */
export async function startWorker(entry, { vars = {}, files = {} } = {}) {
  const folder = mkdtempSync(join(tmpdir(), "pipit-worker-"));
  const port = await freePort();
  const origin = `http://127.0.0.1:${port}`;
  writeFileSync(join(folder, "config.capnp"), config(port, await bundle(entry, folder, files), vars));
  const stop = await startServer(workerd.default, ["serve", "config.capnp"], origin, {
    cwd: folder,
    killSignal: "SIGKILL",
  });
  return {
    origin,
    async close() {
      await stop();
      rmSync(folder, { recursive: true });
    },
  };
}
