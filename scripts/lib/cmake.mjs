import { existsSync, mkdirSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { root, run } from "./process.mjs";
import { sources, toolchain } from "./toolchain.mjs";

export const isWasm = (kind) => kind === "core" || kind === "engine";

/** Configures build/<kind> (core, engine, native or fuzz) unless that is done, and returns its path. */
export function configure(kind) {
  const { tools, env } = toolchain();
  const folder = join(root, "build", kind);
  if (existsSync(join(folder, "build.ninja"))) return folder;
  // Compiler probes leave files in the working folder.
  mkdirSync(folder, { recursive: true });
  const options = { env, cwd: folder };
  const args = [
    ...["-S", root, "-B", folder, "-G", "Ninja", "--log-level=WARNING"],
    ...[`-DPIPIT_TARGET=${kind}`, `-DPIPIT_TOOLS=${tools}`, `-DPIPIT_SOURCES=${sources}`],
    // Each cmake/ file sets its own optimisation flags.
    "-DCMAKE_BUILD_TYPE=None",
    ...["-DCMAKE_C_COMPILER_LAUNCHER=ccache", "-DCMAKE_CXX_COMPILER_LAUNCHER=ccache"],
  ];
  if (!isWasm(kind)) run("cmake", [...args, "-DCMAKE_C_COMPILER=clang", "-DCMAKE_CXX_COMPILER=clang++"], options);
  // Without the processor's name, ggml silently builds scalar kernels.
  else run("emcmake", ["cmake", ...args, "-DEMSCRIPTEN_SYSTEM_PROCESSOR=wasm32"], options);
  return folder;
}

/** Builds these targets, or the default ones, and returns the build folder. */
export function compile(kind, ...targets) {
  const folder = configure(kind);
  const jobs = process.env.CMAKE_BUILD_PARALLEL_LEVEL ?? String(availableParallelism());
  run("ninja", ["-C", folder, "-j", jobs, "--quiet", ...targets], { env: toolchain().env });
  return folder;
}
