// Published packages that ship their own tests, fetched by each registry's own client.
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Outside any repository. Projects are made under it too, where they find its node_modules. */
export const WORK = join(tmpdir(), "pipit-coding-bench");
const NPM_TEST_TOOLS = ["tape@5.9.0", "es-value-fixtures@1.4.2"];

const pypi = (name, version, sources, path = ".") => ({ registry: "pypi", name, version, sources, path });
const npm = (name, version, sources, script) => ({ registry: "npm", name, version, sources, script });
const go = (name, version) => ({ registry: "go", name, version, sources: /^\w+(?<!_test)\.go$/ });

/** `sources` matches the files that get bugs. Nobody runs the agent on the blind ones but to measure it. */
export const PACKAGES = {
  development: [
    pypi("hashids", "1.3.1", /^hashids\.py$/),
    pypi("colorama", "0.4.6", /^colorama\/(ansi|ansitowin32|initialise|winterm)\.py$/),
    pypi("uritemplate", "4.1.1", /^uritemplate\/\w+\.py$/),
    npm("minimist", "1.2.8", /^index\.js$/, "tape test/*.js"),
    npm("fast-content-type-parse", "3.0.0", /^index\.js$/, "node --test"),
    go("github.com/dustin/go-humanize", "v1.0.1"),
  ],
  blind: [
    pypi("inflection", "0.5.1", /^inflection\/__init__\.py$/),
    pypi("hyperframe", "6.0.1", /^src\/hyperframe\/\w+\.py$/, "src"),
    pypi("isodate", "0.7.2", /^src\/isodate\/(?!version)\w+\.py$/, "src"),
    npm("shell-quote", "1.8.2", /^(parse|quote)\.js$/, "tape test/*.js"),
    npm("traverse", "0.6.8", /^index\.js$/, "tape test/*.js"),
    npm("fast-json-stable-stringify", "2.1.0", /^index\.js$/, "tape test/*.js"),
    go("github.com/hashicorp/go-version", "v1.7.0"),
    go("github.com/huandu/xstrings", "v1.5.0"),
    go("github.com/google/shlex", "v0.0.0-20191202100458-e7afc7fbc510"),
  ],
};

export const TEST_COMMANDS = {
  pypi: "python3 -B -m pytest -q -x -p no:cacheprovider",
  npm: "npm test --silent",
  go: "go test -vet=off ./...",
};

const call = (cwd, program, ...args) => execFileSync(program, args, { cwd, encoding: "utf8", stdio: "pipe" });
const unpack = (folder) => {
  const [archive] = readdirSync(folder);
  call(folder, "tar", "xzf", archive, "--strip-components=1");
  rmSync(join(folder, archive));
};

/** Each leaves a project whose usual test command runs its tests alone, with no linter or coverage. */
const FETCH = {
  pypi({ name, version, path }, folder) {
    call(folder, "python3", "-m", "pip", "download", "--no-deps", "--no-binary", name, `${name}==${version}`);
    unpack(folder);
    writeFileSync(join(folder, "pytest.ini"), `[pytest]\npythonpath = ${path}\n`);
  },
  npm({ name, version, script }, folder) {
    call(WORK, "npm", "install", "--prefix", WORK, "--no-audit", ...NPM_TEST_TOOLS);
    call(folder, "npm", "pack", `${name}@${version}`);
    unpack(folder);
    const manifest = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    writeFileSync(join(folder, "package.json"), JSON.stringify({ ...manifest, scripts: { test: script } }, null, 2));
  },
  go({ name, version }, folder) {
    cpSync(JSON.parse(call(WORK, "go", "mod", "download", "-json", `${name}@${version}`)).Dir, folder, {
      recursive: true,
    });
    call(folder, "chmod", "-R", "u+w", ".");
  },
};

/** The package's folder, which is fetched the first time and never changed. */
export function fetched(entry) {
  const folder = join(WORK, "packages", `${entry.name.replaceAll("/", "-")}-${entry.version}`);
  if (existsSync(folder)) return folder;
  const draft = `${folder}.draft`;
  rmSync(draft, { recursive: true, force: true });
  mkdirSync(draft, { recursive: true });
  FETCH[entry.registry](entry, draft);
  renameSync(draft, folder);
  return folder;
}
