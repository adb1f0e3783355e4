import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { basename } from "node:path";
import type { ModelFile } from "../../bindings/local/files/types.js";

export async function openPath(path: string): Promise<ModelFile> {
  const descriptor = openSync(path, "r");
  return {
    name: basename(path),
    size: fstatSync(descriptor).size,
    read: (target, position) => readSync(descriptor, target, 0, target.length, position),
    close: () => closeSync(descriptor),
  };
}
