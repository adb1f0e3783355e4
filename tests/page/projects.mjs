// Runs in the page: makes projects, and runs the cases that every workspace must pass.
import * as web from "../../dist/web/index.js";
import { gitCases, workspaceCases } from "../support/workspace-suite.mjs";

export { act, call, edit, rollBack, textAt } from "../support/workspace-suite.mjs";
export { web };

async function filled(workspace, files) {
  for (const [path, content] of Object.entries(files)) {
    await workspace.write(path, typeof content === "string" ? new TextEncoder().encode(content) : content);
  }
  return workspace;
}

export const create = {
  opfs: async (files, name = crypto.randomUUID(), options = {}) =>
    filled(await web.opfsWorkspace(name, options), files),
  async folder(files, name = crypto.randomUUID()) {
    const root = await navigator.storage.getDirectory();
    return filled(await web.folderWorkspace(await root.getDirectoryHandle(name, { create: true })), files);
  },
};

export const runCase = (kind, name) =>
  [...workspaceCases, ...gitCases].find((one) => one.name === name).run(create[kind]);

/** Each path with its bytes, git's own files included. */
export async function everyFile(workspace, folder = "") {
  const files = [];
  for (const { name, kind } of await workspace.list(folder)) {
    const path = folder ? `${folder}/${name}` : name;
    if (kind === "file") files.push([path, Array.from(await workspace.read(path))]);
    else files.push(...(await everyFile(workspace, path)));
  }
  return files;
}
