// The real test runners, installed on first use, and one small project for each.
import { existsSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { npm } from "../../scripts/lib/process.mjs";
import { provide } from "../../scripts/lib/test-programs.mjs";
import { sources } from "../../scripts/lib/toolchain.mjs";
import { folderWith } from "./projects.mjs";

const PACKAGES = { mocha: "12.0.3", jest: "30.5.2", vitest: "5.1.2", tape: "5.12.0" };

function javascriptRunners() {
  const folder = join(sources, `js-runners-${Object.values(PACKAGES).join("-")}`);
  if (!existsSync(join(folder, "node_modules/.package-lock.json"))) {
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, "package.json"), JSON.stringify({ private: true, dependencies: PACKAGES }));
    npm(["install", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"], { cwd: folder });
  }
  return join(folder, "node_modules");
}

const lines = (tests, line) => `${Object.entries(tests).map(line).join("\n")}\n`;
const pythonSource = (values) => lines(values, ([name, value]) => `${name} = ${value}`);

/** A JavaScript project whose `test` script is `script`. */
const javascript = (script, head, tail = "") => ({
  source: "m.cjs",
  files: (values, tests) => ({
    "package.json": JSON.stringify({ scripts: { test: script } }),
    "m.cjs": lines(values, ([name, value]) => `exports.${name} = ${value}`),
    "test/m.test.cjs": `${head}const m = require("../m.cjs"), { equal } = require("node:assert");
describe("m", () => {\n${lines(tests, ([name, value]) => `  it("${name}", () => equal(m.${name}, ${value}));`)}});\n${tail}`,
  }),
  prepare: (root) =>
    /mocha|jest|vitest|tape/.test(script) && symlinkSync(javascriptRunners(), join(root, "node_modules")),
});

const NODE_TEST = 'const { describe, it } = require("node:test");\n';
/** Its tests throw, which would end tape's own run. */
const TAPE = `const describe = (_, tests) => tests();
const it = (name, check) => require("tape")(name, (t) => t.end(check()));\n`;

/**
 * `files(values, tests)` makes a project whose `source` has a line `name = value` for each of `values`, and a test that
 * expects each of `tests`.
 */
export const RUNNERS = {
  pytest: {
    source: "m.py",
    files: (values, tests) => ({
      "pytest.ini": "[pytest]\naddopts = -x -rN\n",
      "m.py": pythonSource(values),
      "test_m.py": `import m\n${lines(tests, ([name, value]) => `def test_${name}(): assert m.${name} == ${value}`)}`,
    }),
  },
  unittest: {
    source: "m.py",
    files: (values, tests) => ({
      "m.py": pythonSource(values),
      "tests/test_m.py": `import unittest, m\nclass M(unittest.TestCase):\n    def test_all(self):\n${lines(
        tests,
        ([name, value]) => `        with self.subTest("${name}"): self.assertEqual(m.${name}, ${value})`,
      )}`,
    }),
  },
  "node:test": javascript("node --test test/m.test.cjs", NODE_TEST),
  "node:test with a reporter": javascript("node --test --test-reporter=spec test/m.test.cjs", NODE_TEST),
  Mocha: javascript("mocha", ""),
  Jest: javascript("jest --no-cache", ""),
  Vitest: javascript("vitest --globals --no-cache", ""),
  tape: javascript("tape test/*.cjs", TAPE),
  "go test": {
    source: "m.go",
    files: (values, tests) => ({
      "go.mod": "module m\n\ngo 1.27\n",
      "m.go": `package m\n${lines(values, ([name, value]) => `var ${name} = ${value}`)}`,
      "m_test.go": `package m\nimport "testing"\n${lines(
        tests,
        ([name, value]) => `func Test_${name}(t *testing.T) { if ${name} != ${value} { t.Fatal(${name}) } }`,
      )}`,
    }),
    prepare: () => provide("go", ["go-nocgo"]),
  },
  "cargo test": {
    source: "src/lib.rs",
    files: (values, tests) => ({
      "Cargo.toml": '[package]\nname = "m"\nversion = "0.1.0"\nedition = "2024"\n[lib]\ndoctest = false\n',
      "src/lib.rs": `${lines(values, ([name, value]) => `pub fn ${name}() -> i32 { let ${name} = ${value}; ${name} }`)}${lines(
        tests,
        ([name, value]) => `#[test]\nfn test_${name}() { assert_eq!(${name}(), ${value}); }`,
      )}`,
    }),
    prepare: () => provide("cargo", ["rust", "c-compiler"]),
  },
};

export function projectFor(runner, values, tests) {
  const root = folderWith(RUNNERS[runner].files(values, tests));
  RUNNERS[runner].prepare?.(root);
  return root;
}
