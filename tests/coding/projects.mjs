// Real projects in temporary folders, which go when the test process ends.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { localEmbedder } from "pipit-agent/local";
import { nodeWorkspace } from "pipit-agent/node";

export const scratch = realpathSync(mkdtempSync(join(tmpdir(), "pipit-coding-")));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));
Object.assign(process.env, {
  PIPIT_STATE: join(scratch, "state"),
  GIT_CONFIG_GLOBAL: join(scratch, "gitconfig"),
  GIT_CONFIG_NOSYSTEM: "1",
});

let reader;
/** The default embedder, loaded once for all the agents of a test file. */
export const embedder = {
  id: "shared",
  async embed(texts) {
    reader ??= localEmbedder(undefined, { threads: 1 });
    return (await reader).embed(texts);
  },
  async read(texts) {
    reader ??= localEmbedder(undefined, { threads: 1 });
    return (await reader).read(texts);
  },
};

export function writeFiles(root, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
  return root;
}

export const folderWith = (files = {}) => writeFiles(mkdtempSync(join(scratch, "project ")), files);

/** Its `id` is its folder. */
export const diskWorkspace = (files, options) => nodeWorkspace(folderWith(files), options);

export function git(cwd, ...args) {
  const settings = [
    "user.name=Test",
    "user.email=test@localhost",
    "core.quotePath=false",
    "protocol.file.allow=always",
  ];
  const options = { cwd, encoding: "utf8", stdio: "pipe" };
  return execFileSync("git", [...settings.flatMap((setting) => ["-c", setting]), ...args], options).trimEnd();
}

export function repositoryWith(files, root = folderWith()) {
  writeFiles(root, files);
  git(root, "init");
  git(root, "add", "-A");
  git(root, "commit", "-m", "Start");
  return root;
}

export const BROKEN_CALC = {
  "calc.py": "def add(a, b):\n    return a - b\n\n\ndef double(a):\n    return 2 * a\n",
  "test_calc.py":
    "from calc import add, double\n\n\ndef test_add():\n    assert add(2, 3) == 5\n\n\ndef test_double():\n    assert double(2) == 4\n",
};

/** Runs `work` with these environment variables, undefined for none. */
export async function withEnvironment(variables, work) {
  const before = Object.fromEntries(Object.keys(variables).map((name) => [name, process.env[name]]));
  const apply = (values) => {
    for (const [name, value] of Object.entries(values)) {
      if (value === undefined) delete process.env[name];
      else process.env[name] = value;
    }
  };
  apply(variables);
  try {
    return await work();
  } finally {
    apply(before);
  }
}

/** Stands in for pytest, where a test is about the agent's logic. `checks` maps test names to a check of the files. */
export function fakeRunner(getWorkspace, checks) {
  const runner = {
    runs: 0,
    async run() {
      runner.runs++;
      const text = async (path) => new TextDecoder().decode(await getWorkspace().read(path));
      const lines = [];
      for (const [name, check] of Object.entries(checks))
        lines.push(`${(await check(text)) ? "ok" : "not ok"} - test_calc.py::${name}`);
      const report = `${lines.join("\n")}\n1..${lines.length}\n`;
      return { exitCode: report.includes("not ok") ? 1 : 0, output: report, report };
    },
  };
  return runner;
}
