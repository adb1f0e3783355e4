// Runs every test. `npm test -- core [folder]` runs the Catch2 tests alone, and
// `npm test -- tests/agent` the node:test files under a path.
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { compile } from "./lib/cmake.mjs";
import { generateEffects } from "./lib/effects.mjs";
import { root, run } from "./lib/process.mjs";
import { prepareTestPrograms } from "./lib/test-programs.mjs";
import { toolchain } from "./lib/toolchain.mjs";

function testCore(folders) {
  const build = compile("native", ...folders.map((folder) => `${folder}_test`));
  const only = folders.length > 0 ? ["-R", `^(${folders.join("|")})$`] : [];
  run("ctest", ["--test-dir", build, "--output-on-failure", ...only], { env: toolchain().env });
}

function testFiles(path) {
  if (!statSync(join(root, path)).isDirectory()) return path.endsWith(".test.mjs") ? [path] : [];
  return readdirSync(join(root, path)).flatMap((name) => testFiles(join(path, name)));
}

function testPackage(paths) {
  run(process.execPath, ["scripts/build.mjs", ...(process.env.CI ? ["--from-source"] : [])]);
  // One file at a time: several load a model or a browser.
  run(process.execPath, ["--test", "--test-concurrency=1", "--test-reporter=spec", ...paths.flatMap(testFiles)]);
}

await generateEffects();
const [first, ...rest] = process.argv.slice(2);
if (first === "core") testCore(rest);
else if (first) testPackage([first, ...rest]);
else {
  prepareTestPrograms();
  testCore([]);
  testPackage(["tests"]);
}
