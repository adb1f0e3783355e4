// Projects outside the checkout, on a machine that seems to have Node, git and nothing else.
import { execFile } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { createServer } from "vite";
import { findProgram, root } from "../../scripts/lib/process.mjs";
import { ISOLATION } from "../support/browser.mjs";

export const scratch = realpathSync(mkdtempSync(join(tmpdir(), "pipit-install-")));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

const bin = join(scratch, "bin");
mkdirSync(bin);
symlinkSync(process.execPath, join(bin, "node"));
// git's own scripts need the last five.
for (const name of ["npm", "git", "sh", "basename", "dirname", "expr", "sed", "uname"]) {
  symlinkSync(findProgram(name), join(bin, name));
}

// `npm test` leaves variables that would tie a nested npm to this checkout, and a nested Node to this test run.
const inherited = Object.entries(process.env).filter(
  ([name]) => !/^(npm_(package|lifecycle|config_(local_)?prefix)|NODE_TEST)/.test(name),
);
const env = {
  ...Object.fromEntries(inherited),
  PATH: bin,
  DENO_DIR: join(scratch, "deno"),
  DENO_NO_UPDATE_CHECK: "1",
  PIPIT_STATE: join(scratch, "state"),
  PIPIT_TOOLCHAIN: join(scratch, "no-toolchain"),
};

/** What a program prints. It rejects with that output if the program fails. */
export async function output(cwd, program, ...args) {
  try {
    return (await promisify(execFile)(program, args, { cwd, env })).stdout;
  } catch (error) {
    throw new Error(`${error.message}${error.stdout}`);
  }
}

/** A new project that holds the files of app/, and has installed the package from `source`. */
export async function projectWith(source, { name = "my app", flags = [] } = {}) {
  const folder = join(scratch, name);
  cpSync(join(root, "tests/install/app"), folder, { recursive: true });
  writeFileSync(join(folder, "package.json"), JSON.stringify({ name: "app", private: true, type: "module" }));
  await output(folder, "npm", "install", "--prefer-offline", "--no-audit", "--no-fund", ...flags, source);
  return folder;
}

/** The same, with a link to this checkout. Its `prepare` script must not rebuild the files under test. */
export const linkedProject = (name) => projectWith(root, { name, flags: ["--ignore-scripts"] });

/** Runs Vite's development server for the length of a test, and gives its address. */
export async function viteServer(t, config) {
  const server = await createServer({
    ...config,
    logLevel: "error",
    server: { host: "127.0.0.1", port: 0, headers: ISOLATION },
  });
  t.after(() => server.close());
  await server.listen();
  return server.resolvedUrls.local[0];
}
