// runner.cpp and llama.cpp as a native program, built for this very processor.
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { root, run } from "../../scripts/lib/process.mjs";
import { sources, toolchain } from "../../scripts/lib/toolchain.mjs";

const folder = join(root, "build/bench/native");
const program = join(folder, "runner");

export function runNative(...words) {
  if (!existsSync(program)) {
    // The toolchain's own PATH would give the system's compiler another linker.
    const [cmake, ninja] = ["cmake", "ninja"].map((name) => join(toolchain().tools, "bin", name));
    const settings = [
      "-G",
      "Ninja",
      "--log-level=WARNING",
      `-DCMAKE_MAKE_PROGRAM=${ninja}`,
      `-DPIPIT_SOURCES=${sources}`,
    ];
    run(cmake, ["-S", join(root, "bench/engine"), "-B", folder, ...settings]);
    run(ninja, ["-C", folder, "--quiet", "runner"]);
  }
  return JSON.parse(execFileSync(program, words.map(String)));
}
