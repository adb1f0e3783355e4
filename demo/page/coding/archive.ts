import { unzipSync, zipSync } from "fflate";
import type { Workspace } from "pipit-agent/coding";
import { messageOf } from "../shell/view.js";
import type { FileList } from "./library.js";

const MAX_BYTES = 256 << 20;
const MAX_FILES = 20_000;
const TOO_LARGE = `a project here holds up to ${MAX_FILES} files and ${MAX_BYTES >> 20} MiB`;
/** What archivers add, and installed packages, which tests in a page do not use. */
const LEFT_OUT = /(^|\/)(__MACOSX|node_modules|__pycache__|\.venv)\/|(^|\/)\.DS_Store$|\/$/;

/** The files of a zip, without the one folder that they may all be in. */
export async function readZip(zip: File): Promise<FileList> {
  try {
    if (zip.size > MAX_BYTES) throw new Error(TOO_LARGE);
    const files = unpack(new Uint8Array(await zip.arrayBuffer()));
    if (files.length === 0) throw new Error("it holds no files");
    const top = files[0]?.[0].match(/^[^./][^/]*\//)?.[0];
    const isWrapped = top !== undefined && files.every(([path]) => path.startsWith(top));
    return isWrapped ? files.map(([path, bytes]) => [path.slice(top.length), bytes]) : files;
  } catch (cause) {
    throw new Error(`${zip.name} was not imported: ${messageOf(cause)}.`, { cause });
  }
}

function unpack(zip: Uint8Array): FileList {
  let [bytes, files] = [0, 0];
  const entries = unzipSync(zip, {
    filter({ name, originalSize }) {
      if (LEFT_OUT.test(pathOf(name))) return false;
      if (/^\/|(^|\/)\.\.(\/|$)/.test(pathOf(name))) throw new Error(`"${name}" leads outside the project`);
      bytes += originalSize;
      if (bytes > MAX_BYTES || ++files > MAX_FILES) throw new Error(TOO_LARGE);
      return true;
    },
  });
  return Object.entries(entries).map(([name, content]) => [pathOf(name), content]);
}

/** Some Windows archivers write backslashes. */
const pathOf = (name: string) => name.replaceAll("\\", "/").replace(/^\.\//, "");

/** Every file, ignored ones and git's own included, inside a folder named after the project. */
export async function writeZip(workspace: Workspace): Promise<Blob> {
  const files: Record<string, Uint8Array> = {};
  async function add(folder: string): Promise<void> {
    for (const { name, kind } of await workspace.list(folder)) {
      const path = folder ? `${folder}/${name}` : name;
      const bytes = kind === "file" && (await workspace.read(path));
      if (bytes) files[`${workspace.name}/${path}`] = bytes;
      else await add(path);
    }
  }
  await add("");
  return new Blob([zipSync(files) as Uint8Array<ArrayBuffer>], { type: "application/zip" });
}
