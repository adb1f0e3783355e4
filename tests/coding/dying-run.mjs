// Makes a run and rolls it back, in the folder given, and kills its own process at the given change to the disk.
import childProcess from "node:child_process";
import fs from "node:fs/promises";
import { syncBuiltinESMExports } from "node:module";

const [root, fatal] = process.argv.slice(2);
let changes = 0;
const mayDie = () => ++changes === Number(fatal) && process.kill(process.pid, "SIGKILL");

for (const name of ["rename", "unlink", "rmdir", "copyFile"]) {
  const real = fs[name];
  fs[name] = (...args) => {
    mayDie();
    return real(...args);
  };
}
const { spawn } = childProcess;
childProcess.spawn = (command, args, options) => {
  const child = spawn(command, args, options);
  if (args.some((arg) => /^(update-|write-|commit-)/.test(arg))) mayDie();
  return child;
};
syncBuiltinESMExports();

const { nodeWorkspace } = await import("pipit-agent/node");
const { act, edit, rollBack, write } = await import("../support/workspace-suite.mjs");
const workspace = await nodeWorkspace(root);
await act(workspace, [edit("a.txt", "one", "two"), write("new/b.txt", "b"), edit("a.txt", "two", "three")]);
await rollBack(workspace);
