// Runs clang-format, Biome, Ruff, mypy, tsc and clang-tidy. --fix rewrites files with the formatters instead.
// Paths given as arguments limit clang-tidy, the slow one, to the files under them.
import { execFile, execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { parseArgs, promisify } from "node:util";
import { configure, isWasm } from "./lib/cmake.mjs";
import { fail, root, run } from "./lib/process.mjs";
import { installPython } from "./lib/python.mjs";
import { installPackages } from "./lib/setup.mjs";
import { toolchain } from "./lib/toolchain.mjs";

const { values, positionals } = parseArgs({ options: { fix: { type: "boolean" } }, allowPositionals: true });
const { env, emscripten } = toolchain();

const cppFiles = execFileSync("git", ["ls-files", "-z", "-co", "--exclude-standard", "*.cpp", "*.h"], { cwd: root })
  .toString()
  .split("\0")
  .filter((file) => file && existsSync(join(root, file)));

/** clang-tidy does not go through em++, so it is told what em++ would have told clang. */
function tidyArguments(kind) {
  const resources = execFileSync("clang", ["-print-resource-dir"], { env }).toString().trim();
  const extra = [`-resource-dir=${resources}`];
  if (isWasm(kind)) {
    const sysroot = join(emscripten, "lib/emscripten-4.0.9/cache/sysroot");
    extra.push("--target=wasm32-unknown-emscripten", `--sysroot=${sysroot}`, `-isystem${sysroot}/include/compat`);
  }
  return extra.map((flag) => `--extra-arg=${flag}`);
}

function tidyJobs() {
  const pending = new Set(
    cppFiles
      .filter((file) => file.endsWith(".cpp"))
      .filter((file) => positionals.length === 0 || positionals.some((path) => file.startsWith(path)))
      .map((file) => join(root, file)),
  );
  const jobs = [];
  // The core comes first, since clang-tidy cannot read the native build's precompiled header.
  for (const kind of ["core", "native", "fuzz", "engine"]) {
    if (pending.size === 0) break;
    const folder = configure(kind);
    run("ninja", ["-C", folder, "--quiet", "build.ninja"], { env });
    const extra = tidyArguments(kind);
    for (const { file } of JSON.parse(readFileSync(join(folder, "compile_commands.json"), "utf8"))) {
      if (pending.delete(file)) jobs.push(["--quiet", "-p", folder, ...extra, file]);
    }
  }
  if (pending.size > 0) fail(`No build compiles these, so clang-tidy cannot check them:\n${[...pending].join("\n")}`);
  return jobs;
}

async function tidy() {
  const jobs = tidyJobs();
  const work = async () => {
    for (let job = jobs.pop(); job; job = jobs.pop()) {
      await promisify(execFile)("clang-tidy", job, { env, maxBuffer: 1 << 26 }).catch((error) => {
        console.error(error.stdout || error.message);
        process.exitCode = 1;
      });
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
}

function checkPython() {
  const cwd = join(root, "training");
  const python = installPython("python-lint", cwd, "requirements-lint.txt");
  const tool = (name, ...args) => run(python, ["-m", name, ...args], { cwd });
  tool("ruff", "format", "--quiet", ...(values.fix ? [] : ["--diff"]));
  if (values.fix) return;
  tool("ruff", "check", "--quiet");
  tool("mypy", "--no-error-summary", ".");
}

installPackages();
run("clang-format", [...(values.fix ? ["-i"] : ["--dry-run", "--Werror"]), ...cppFiles], { env });
const biome = [join(root, "node_modules/@biomejs/biome/bin/biome"), "check", "--error-on-warnings"];
run(process.execPath, values.fix ? [...biome, "--write"] : biome);
checkPython();
if (!values.fix) {
  run(process.execPath, ["scripts/build.mjs", "typescript"]);
  run(process.execPath, [join(root, "node_modules/typescript/bin/tsc"), "-p", "demo/page"]);
  await tidy();
}
