import { createReadStream } from "node:fs";
import { readdir, readFile, realpath, stat } from "node:fs/promises";
import { homedir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { PipitError } from "../../bindings/error.js";
import type { LocalModel, ModelHost, SourceFile } from "../../bindings/local/files/host.js";
import { diskFolder, ifPresent, openFile } from "./disk.js";

const CHECKPOINT_FILE = /\.(json|jinja|safetensors)$/;
/** sentence-transformers keeps each module's settings in a folder such as 1_Pooling. */
const MODULE_FOLDER = /^\d+_/;

const environment = (name: string) => process.env[name] || undefined;
const fromHome = (path: string) => path.replace(/^~(?=[\\/])/, homedir);

/** Pipit's folder for all that it can fetch or make again. */
export const cacheRoot = () => resolve(environment("PIPIT_CACHE") ?? join(homedir(), ".cache", "pipit"));

function storedHubToken(): Promise<string | undefined> {
  const home = environment("HF_HOME") ?? join(environment("XDG_CACHE_HOME") ?? "~/.cache", "huggingface");
  const path = environment("HF_TOKEN_PATH") ?? join(home, "token");
  return readFile(fromHome(path), "utf8").catch(() => undefined);
}

async function sourceFile(folder: string, name: string): Promise<SourceFile[]> {
  const path = join(folder, name);
  const stats = await ifPresent(stat(path));
  if (!stats?.isFile()) return [];
  const stream = (start: number) => createReadStream(path, { start, highWaterMark: 2 ** 20 });
  // The change time also moves when a file is replaced by a copy that keeps its date.
  return [{ name, size: stats.size, version: `${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`, stream }];
}

async function readFolder(path: string): Promise<LocalModel> {
  const names = (await readdir(path)).sort();
  if (!names.includes("config.json")) {
    const choices = names.filter((name) => name.endsWith(".gguf")).slice(0, 10);
    const advice =
      choices.length > 0 ? `Name one of its files: ${choices.join(", ")}.` : "Name the model's own folder.";
    throw new PipitError("model-not-found", `${path} has no config.json, so it is not a checkpoint. ${advice}`);
  }
  const wanted = names.flatMap((name) => {
    if (CHECKPOINT_FILE.test(name)) return [name];
    return MODULE_FOLDER.test(name) ? [`${name}/config.json`] : [];
  });
  return { type: "checkpoint", path, files: (await Promise.all(wanted.map((name) => sourceFile(path, name)))).flat() };
}

const pathOf = (given: string) => (given.startsWith("file:") ? fileURLToPath(given) : resolve(fromHome(given)));

async function findLocal(given: string): Promise<LocalModel | undefined> {
  const path = pathOf(given);
  const stats = await ifPresent(stat(path));
  if (stats?.isDirectory()) return readFolder(await realpath(path));
  if (!stats?.isFile()) return undefined;
  if (basename(path) === "model.safetensors") return readFolder(await realpath(dirname(path)));
  return { type: "gguf", path, open: () => openFile(path) };
}

export const host: ModelHost = {
  environment,
  storedHubToken,
  findLocal,
  readFile: (path) => readFile(pathOf(path)),
  addressOf: () => undefined,
  cacheFolder: async (cacheDir) => diskFolder(join(cacheDir ? resolve(cacheDir) : cacheRoot(), "models")),
  // Node cannot read a Blob synchronously, so it is copied whole. A path needs no copy.
  async openBlob(blob, name) {
    let bytes = new Uint8Array(await blob.arrayBuffer());
    return {
      name,
      size: bytes.length,
      read(target, position) {
        const part = bytes.subarray(position, position + target.length);
        target.set(part);
        return part.length;
      },
      close() {
        bytes = new Uint8Array();
      },
    };
  },
};
