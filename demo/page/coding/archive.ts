import {
  BlobReader,
  BlobWriter,
  type Entry,
  Uint8ArrayReader,
  Uint8ArrayWriter,
  ZipReader,
  ZipWriter,
} from "@zip.js/zip.js/lib/zip-core-native.js";
import type { Workspace } from "pipit-agent/coding";
import { messageOf } from "../shell/view.js";
import { isFolder, pathsUnder, UNUSED_FOLDERS } from "./files.js";
import type { FileList } from "./library.js";

const MAX_BYTES = 256 << 20;
const MAX_FILES = 20_000;
const TOO_LARGE = `a project here holds up to ${MAX_FILES} files and ${MAX_BYTES >> 20} MiB`;
const LEFT_OUT = ["__MACOSX", ".DS_Store", ...UNUSED_FOLDERS];
/** Alone in a zip, such a folder is a part of the project, and no wrapping. */
const CODE_FOLDER = /^(\..*|src|lib|app|tests?|docs?|scripts|packages)\/$/;
const LINK = 0o120000;
const EXECUTABLE = 0o755;
const OPTIONS = { useWebWorkers: false };

/** The files of a zip, without the one folder that may wrap them all. */
export async function readZip(zip: File): Promise<FileList> {
  try {
    if (zip.size > MAX_BYTES) throw new Error(TOO_LARGE);
    const files = await unpack(zip);
    if (files.every(([path]) => isFolder(path))) throw new Error("it holds no files");
    const wrapper = wrapperOf(files.map(([path]) => path));
    return files.flatMap(
      ([path, ...rest]): FileList => (path === wrapper ? [] : [[path.slice(wrapper.length), ...rest]]),
    );
  } catch (cause) {
    throw new Error(`${zip.name} was not imported: ${messageOf(cause)}.`, { cause });
  }
}

function wrapperOf(paths: string[]): string {
  const top = paths[0]?.match(/^[^/]+\//)?.[0];
  if (!top || !paths.every((path) => path.startsWith(top))) return "";
  const isRepository = paths.includes(`${top}.git/HEAD`);
  return isRepository || !(CODE_FOLDER.test(top) || paths.includes(`${top}__init__.py`)) ? top : "";
}

async function unpack(zip: File): Promise<FileList> {
  const reader = new ZipReader(new BlobReader(zip), { ...OPTIONS, checkSignature: true });
  const all = await reader.getEntries({ filenameValidation: "tolerant" });
  const entries = all.filter(
    (entry) =>
      pathOf(entry) &&
      !pathOf(entry)
        .split("/")
        .some((name) => LEFT_OUT.includes(name)),
  );
  const bytes = entries.reduce((sum, { uncompressedSize }) => sum + uncompressedSize, 0);
  if (bytes > MAX_BYTES || entries.filter(({ directory }) => !directory).length > MAX_FILES) throw new Error(TOO_LARGE);
  const files: FileList = [];
  for (const entry of entries) {
    const path = pathOf(entry);
    if (/^\/|(^|\/)\.\.(\/|$)/.test(path)) throw new Error(`"${entry.filename}" leads outside the project`);
    if (entry.encrypted) throw new Error("it is encrypted. Zip the project again without a password");
    if (entry.directory) files.push([path.replace(/\/?$/, "/"), new Uint8Array()]);
    else
      files.push([
        path,
        await entry.getData(new Uint8ArrayWriter()),
        entry.symlink ? LINK : entry.executable ? EXECUTABLE : undefined,
      ]);
  }
  return files;
}

/** Some Windows archivers write backslashes. */
const pathOf = ({ filename }: Entry) => filename.replaceAll("\\", "/").replace(/^\.\//, "");

/** Every file, ignored ones and git's own included, inside a folder named after the project. Git needs its empty folders. */
export async function writeZip(workspace: Workspace): Promise<Blob> {
  const zip = new ZipWriter(new BlobWriter("application/zip"), OPTIONS);
  for await (const path of pathsUnder(workspace, "")) {
    const name = `${workspace.name}/${path}`;
    if (isFolder(path)) {
      await zip.add(name, undefined, { directory: true });
      continue;
    }
    const [bytes = new Uint8Array(), { mode = 0o644 } = {}] = await Promise.all([
      workspace.read(path),
      workspace.stat(path),
    ]);
    await zip.add(name, new Uint8ArrayReader(bytes), { unixMode: mode === LINK ? LINK | 0o777 : mode });
  }
  return zip.close();
}
