// The programs that the tests start, beyond the toolchain. What conda-forge has is installed from there.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { machine } from "node:os";
import { delimiter, join } from "node:path";
import { fail, findProgram, run } from "./process.mjs";
import { pythonVersion } from "./python.mjs";
import { condaPrefix } from "./toolchain.mjs";

/** Puts a program from conda-forge on PATH, for this process and those that it starts, unless one is there. */
export function provide(program, packages, isUsable = Boolean(findProgram(program))) {
  if (!isUsable) process.env.PATH = join(condaPrefix(program, packages), "bin") + delimiter + process.env.PATH;
}

/** Firefox's path, and the environment to start it in. */
export function firefox() {
  const own = process.env.FIREFOX ?? findProgram("firefox-esr", "firefox");
  if (own) return { program: own, env: process.env };
  // Its package does not name the libraries that it loads, and it does not look for them in its prefix.
  const prefix = condaPrefix("firefox", ["firefox", "gtk3", "alsa-lib", "dbus", "fonts-conda-forge"]);
  // bin/firefox is a script, and ending that would leave the browser running.
  const program = join(prefix, "bin/FirefoxApp/firefox");
  return { program, env: { ...process.env, LD_LIBRARY_PATH: join(prefix, "lib") } };
}

export const findChromium = () => process.env.CHROMIUM ?? findProgram("chromium", "chromium-browser", "google-chrome");

export function findWebKit() {
  const program = process.env.MINIBROWSER ?? `/usr/lib/${machine()}-linux-gnu/webkit2gtk-4.1/MiniBrowser`;
  return existsSync(program) ? program : undefined;
}

/** By their names on Debian. */
const FROM_SYSTEM = { chromium: findChromium, "libwebkit2gtk-4.1-0": findWebKit, xvfb: () => findProgram("Xvfb") };

/** Installs them only as root or in CI. A developer's own system is theirs to change. */
function installFromSystem() {
  const missing = Object.keys(FROM_SYSTEM).filter((name) => !FROM_SYSTEM[name]());
  if (missing.length === 0) return;
  const isRoot = process.getuid?.() === 0;
  if (!findProgram("apt-get") || !(isRoot || process.env.CI)) {
    fail(
      `The tests need programs that only the system has. On Debian, run:\n  sudo apt-get install ${missing.join(" ")}\n` +
        "Elsewhere, install the like, and set CHROMIUM and MINIBROWSER to their paths if they are not found.",
    );
  }
  const apt = (...args) => {
    const [program, ...rest] = [...(isRoot ? [] : ["sudo"]), "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"];
    run(program, [...rest, ...args], { stdio: ["ignore", "ignore", "inherit"] });
  };
  console.error(`Installing ${missing.join(", ")} with apt-get`);
  apt("update");
  apt("install", "-y", ...missing);
}

/** Sets up what a whole run of the tests needs. Servers and other runtimes are installed by the tests that use them. */
export function prepareTestPrograms() {
  installFromSystem();
  provide("git", ["git"]);
  // The coding agent makes an environment for pytest, which Debian's python3 cannot do without another package.
  provide(
    "python3",
    [`python=${pythonVersion()}`, "pip"],
    spawnSync("python3", ["-c", "import ensurepip"]).status === 0,
  );
  firefox();
}
