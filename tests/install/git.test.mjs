import assert from "node:assert/strict";
import { cpSync, existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { MODULES } from "../../scripts/lib/modules.mjs";
import { root } from "../../scripts/lib/process.mjs";
import { testModel } from "../support/models.mjs";
import { output, projectWith, scratch } from "./project.mjs";

/** A repository of the checkout's files as they are now, whose prebuilt/ holds the modules under test. */
async function repository() {
  const folder = join(scratch, "repository");
  const tracked = (await output(root, "git", "ls-files", "-z", "--", ":!prebuilt")).split("\0");
  for (const file of tracked) if (file && existsSync(join(root, file))) cpSync(join(root, file), join(folder, file));
  for (const file of readdirSync(join(root, "dist/wasm"))) {
    const module = [...MODULES, "reader"].find((name) => file.startsWith(name));
    cpSync(join(root, "dist/wasm", file), join(folder, "prebuilt", module, file));
  }
  const settings = ["user.name=Test", "user.email=test@example.com", "commit.gpgsign=false"].flatMap((s) => ["-c", s]);
  for (const command of [["init"], ["add", "."], ["commit", "-m", "Snapshot"]]) {
    await output(folder, "git", ...settings, ...command);
  }
  return folder;
}

test("installed from a git URL with no compiler, it takes a real action and has the pipit command", async () => {
  const project = await projectWith(`git+file://${await repository()}`);
  assert.ok(existsSync(join(project, "node_modules/pipit-agent/dist/browser/pipit.js")));
  assert.equal(await output(project, "node", "action.js", await testModel()), "The kitchen light is on\n");
  assert.match(await output(project, join(project, "node_modules/.bin/pipit"), "--help"), /^Usage: pipit/);
});
