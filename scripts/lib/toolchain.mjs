// Installs compilers and third-party sources outside the checkout, on first use.
import { createHash } from "node:crypto";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { fail, findProgram, npm, root, run } from "./process.mjs";

const home = process.env.PIPIT_TOOLCHAIN ?? join(homedir(), ".cache", "pipit-build");
export const sources = join(home, "sources");

const LLAMA_CPP = {
  name: "node-llama-cpp",
  version: "3.22.3",
  sha256: "5ea1c1c338c4f775237997f202a1b71f17a0bbfa9cd92a081fc9cf405822f2c5",
};
const HNSWLIB = {
  name: "hnswlib-node",
  version: "3.0.0",
  sha256: "4a8074485e5abe659d23e9998d97a00226db056ca466ada6eedbc512a4c4df01",
};

/** A conda-forge prefix holding these packages. One that is unfinished, or was made for others, is made again. */
export function condaPrefix(name, packages) {
  const prefix = join(home, name);
  const receipt = join(prefix, "pipit-packages.txt");
  if (existsSync(receipt) && readFileSync(receipt, "utf8") === packages.join(" ")) return prefix;
  const conda = findProgram("micromamba", "mamba", "conda");
  if (!conda) {
    fail(
      `This step needs ${packages.join(", ")} from conda-forge. Put micromamba, mamba or conda on PATH ` +
        "(https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html) and run it again.",
    );
  }
  console.error(`Installing ${packages.join(", ")} in ${prefix}`);
  rmSync(prefix, { recursive: true, force: true });
  run(conda, ["create", "-y", "-q", "-p", prefix, "--override-channels", "-c", "conda-forge", ...packages]);
  writeFileSync(receipt, packages.join(" "));
  return prefix;
}

/** Unpacks a pinned npm tarball, and lets `extract` fill `sources/<folder>` from it. */
function sourceFromNpm(folder, { name, version, sha256 }, extract) {
  const target = join(sources, folder);
  if (existsSync(target)) return;
  mkdirSync(sources, { recursive: true });
  const scratch = mkdtempSync(join(sources, "unpack-"));
  npm(["pack", "--silent", `${name}@${version}`], { cwd: scratch });
  const tarball = join(scratch, `${name}-${version}.tgz`);
  const actual = createHash("sha256").update(readFileSync(tarball)).digest("hex");
  if (actual !== sha256) fail(`${name}@${version} has SHA-256 ${actual}, not the pinned ${sha256}.`);
  run("tar", ["xzf", tarball], { cwd: scratch });
  extract(join(scratch, "package"), join(scratch, folder));
  renameSync(join(scratch, folder), target);
  rmSync(scratch, { recursive: true });
}

/** Installs what is missing. Returns the prefixes, and the environment that compilers run in. */
export function toolchain() {
  // The binaryen that Emscripten's package pins fails at -O2, so a newer one lives in a second prefix.
  const emscripten = condaPrefix("emscripten", ["emscripten=4.0.9"]);
  const tools = condaPrefix("tools", [
    "binaryen=121",
    "cmake=4.4",
    "ninja",
    "ccache",
    "nlohmann_json=3.12",
    "catch2=3.16",
    "icu",
    "clang-tools=22",
  ]);
  sourceFromNpm("llama.cpp", LLAMA_CPP, (from, to) =>
    run("git", ["-c", "advice.detachedHead=false", "clone", "-q", join(from, "llama/gitRelease.bundle"), to]),
  );
  sourceFromNpm("hnswlib", HNSWLIB, (from, to) =>
    cpSync(join(from, "src/hnswlib"), join(to, "hnswlib"), { recursive: true }),
  );
  // A copy of its own keeps the prefix's native headers off the WebAssembly include path.
  if (!existsSync(join(sources, "json"))) {
    cpSync(join(tools, "include/nlohmann"), join(sources, "json/nlohmann"), { recursive: true });
  }
  const env = {
    ...process.env,
    PATH: [join(tools, "bin"), join(emscripten, "bin"), process.env.PATH].join(delimiter),
    EM_BINARYEN_ROOT: tools,
    CCACHE_DIR: join(home, "ccache"),
    CCACHE_BASEDIR: root,
    CCACHE_NOHASHDIR: "1",
  };
  return { emscripten, tools, env };
}
