import type { ModelFile } from "../../bindings/local/files/types.js";

declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

export async function openPath(path: string): Promise<ModelFile> {
  const blob = await (await fetch(path)).blob();
  return {
    name: path,
    size: blob.size,
    read(target, position) {
      const bytes = new FileReaderSync().readAsArrayBuffer(blob.slice(position, position + target.length));
      target.set(new Uint8Array(bytes));
      return bytes.byteLength;
    },
    close() {},
  };
}
