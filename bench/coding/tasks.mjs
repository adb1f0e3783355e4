// The sets of tasks. Each task has:
//   id, kind, task: its name, its kind, and the message
//   create(folder): writes the project     test: the command for its visible tests, or null
//   check(folder): whether it is solved, by checks that no contender sees
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { root } from "../../scripts/lib/process.mjs";
import { readData } from "../lib/options.mjs";
import { fetched, PACKAGES, TEST_COMMANDS } from "./packages.mjs";

const HERE = join(root, "bench/coding");

export function shell(command, cwd, timeout = 60_000) {
  // `timeout` ends the command's children too, which an endless loop is among.
  const args = ["-s", "KILL", `${timeout / 1000}`, "sh", "-c", command];
  const env = { ...process.env, PYTHONDONTWRITEBYTECODE: "1" };
  const { status, signal, stdout, stderr } = spawnSync("timeout", args, {
    cwd,
    env,
    encoding: "utf8",
    maxBuffer: 1 << 26,
  });
  return { passed: status === 0, timedOut: signal !== null, output: stdout + stderr };
}

export function writeFiles(folder, files) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
}

function mutants(set) {
  return readData(join(HERE, "mutants"), `${set}.jsonl`).map(
    ({ id, kind, path, start, end, text, within, ...rest }) => {
      const entry = PACKAGES[set].find(({ name }) => name === rest.package);
      const test = TEST_COMMANDS[entry.registry];
      return {
        ...{ id, kind, test, task: "Fix the failing tests" },
        /** The function that has the bug. */
        place: { path, start: within[0], end: within[1] + text.length - (end - start) },
        create(folder) {
          cpSync(fetched(entry), folder, { recursive: true });
          const source = readFileSync(join(folder, path), "utf8");
          writeFileSync(join(folder, path), source.slice(0, start) + text + source.slice(end));
        },
        /** The published tests judge the sources, whatever else was changed. */
        check(folder) {
          const clean = `${folder}-checked`;
          cpSync(fetched(entry), clean, { recursive: true });
          for (const file of readdirSync(folder, { recursive: true })) {
            if (entry.sources.test(file)) cpSync(join(folder, file), join(clean, file));
          }
          const { passed } = shell(test, clean);
          rmSync(clean, { recursive: true });
          return passed;
        },
      };
    },
  );
}

/** A folder for each task: `task.json`, `project/`, and `check/`, which is copied over the project after the run. */
function everyday() {
  const folders = readdirSync(join(HERE, "everyday")).map((name) => [name, join(HERE, "everyday", name)]);
  return folders
    .filter(([, own]) => existsSync(join(own, "task.json")))
    .map(([id, own]) => {
      const { task, kind, test, check } = readData(own, "task.json");
      return {
        ...{ id, kind, task, test, editTests: true },
        create: (folder) => cpSync(join(own, "project"), folder, { recursive: true }),
        check(folder) {
          cpSync(join(own, "check"), folder, { recursive: true });
          return shell(check, folder).passed;
        },
      };
    });
}

async function everydayDevelopment() {
  const { PROJECTS } = await import("./everyday-development.mjs");
  return PROJECTS.flatMap(({ name, files, test, checker, tasks }) =>
    tasks.map(([kind, task, code], index) => ({
      ...{ id: `${name}-${index + 1}`, kind, task, test, editTests: true },
      create: (folder) => writeFiles(folder, files),
      check(folder) {
        const { files, command } = checker(code);
        writeFiles(folder, files);
        return shell(`${command} && ${test}`, folder).passed;
      },
    })),
  );
}

export const SETS = {
  bugs: { isBlind: true, load: () => mutants("blind") },
  everyday: { isBlind: true, load: everyday },
  "bugs-development": { load: () => mutants("development") },
  "everyday-development": { load: everydayDevelopment },
};
