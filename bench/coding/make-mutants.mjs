// node bench/coding/make-mutants.mjs development|blind
// Puts seeded bugs of five kinds in each package, and adds those that its tests catch to mutants/SET.jsonl.
// A package that has tasks there already is left out.
import { createHash } from "node:crypto";
import { appendFileSync, cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { Language, Parser } from "web-tree-sitter";
import { root } from "../../scripts/lib/process.mjs";
import { fixedSample } from "../lib/stats.mjs";
import { fetched, PACKAGES, TEST_COMMANDS, WORK } from "./packages.mjs";
import { shell } from "./tasks.mjs";

/** Of each kind, for a package. */
const WANTED = { development: [1], blind: [2, 1] };
const MOST_ATTEMPTS = 12;
const GRAMMARS = { pypi: "python", npm: "javascript", go: "go" };
const FUNCTIONS = [
  "function_definition",
  "function_declaration",
  "function_expression",
  "method_definition",
  "method_declaration",
];
const STATEMENTS = [
  "expression_statement",
  "return_statement",
  "raise_statement",
  "throw_statement",
  "assignment_statement",
  "inc_statement",
  "break_statement",
  "continue_statement",
  "lexical_declaration",
  "variable_declaration",
];
const CONDITIONS = [
  ["<", "<=", ">", ">="],
  ["==", "!="],
  ["===", "!=="],
  ["and", "or"],
  ["&&", "||"],
  ["in", "not in"],
  ["is", "is not"],
];

const pick = (items, seed) => items[createHash("sha256").update(seed).digest().readUInt32BE() % items.length];
const otherThan = (node, texts) =>
  pick(
    [...new Set(texts)].filter((text) => text !== node.text),
    `${node.startIndex}`,
  );
const isDocstring = (node) => node.type === "expression_statement" && node.firstChild.type === "string";
const isCode = (node) => node.type !== "comment" && !isDocstring(node);
const swap = (node, text) => (text === undefined ? [] : [{ start: node.startIndex, end: node.endIndex, text }]);

/** Each gives the edits that could be made to a function's body. */
const KINDS = {
  statement: (body, { source, registry }) =>
    body.descendantsOfType(STATEMENTS).flatMap((node) => {
      const [start, end] = [source.lastIndexOf("\n", node.startIndex), source.indexOf("\n", node.endIndex)];
      if (isDocstring(node) || source.slice(start, end).trim() !== node.text) return [];
      const isAlone = registry === "pypi" && node.parent.namedChildren.filter(isCode).length === 1;
      return isAlone ? swap(node, "pass") : [{ start, end, text: "" }];
    }),

  name(body) {
    const isMember = (node) => node.type !== "identifier" || node.previousSibling?.type === ".";
    const names = (scope) => scope.descendantsOfType(["identifier", "property_identifier", "field_identifier"]);
    return names(body).flatMap((node) => {
      const alike = names(body.parent).filter((other) => isMember(other) === isMember(node));
      const isCalled = (name) => name.nextSibling?.text.startsWith("(") ?? false;
      const texts = alike.filter((other) => isCalled(other) === isCalled(node)).map(({ text }) => text);
      return swap(node, otherThan(node, texts));
    });
  },

  constant(body, { tree }) {
    const STRINGS = ["string", "interpreted_string_literal", "rune_literal"];
    const strings = tree.rootNode.descendantsOfType(STRINGS).filter(({ text }) => text.length <= 20);
    const flipped = { true: "false", false: "true", True: "False", False: "True" };
    return body.descendantsOfType([...STRINGS, "integer", "number", "int_literal", "true", "false"]).flatMap((node) => {
      if (node.text in flipped) return swap(node, flipped[node.text]);
      const number = Number(node.text);
      if (!Number.isNaN(number))
        return swap(node, otherThan(node, [number + 1, Math.abs(number - 1), number * 2].map(String)));
      const alike = strings.filter(({ type }) => type === node.type).map(({ text }) => text);
      return node.text.length <= 20 ? swap(node, otherThan(node, alike)) : [];
    });
  },

  condition(body, { registry }) {
    const operators = body
      .descendantsOfType(["comparison_operator", "boolean_operator", "binary_expression"])
      .map((node) => node.child(1))
      .flatMap((node) => swap(node, otherThan(node, CONDITIONS.find((group) => group.includes(node.text)) ?? [])));
    const negations = body.descendantsOfType("if_statement").flatMap((node) => {
      const whole = node.childForFieldName("condition");
      const test = whole.type === "parenthesized_expression" ? whole.firstNamedChild : whole;
      if (/^(not_operator|unary_expression)$/.test(test.type)) return swap(test, test.lastNamedChild.text);
      return /operator|binary/.test(test.type) ? [] : swap(test, (registry === "pypi" ? "not " : "!") + test.text);
    });
    return [...operators, ...negations];
  },

  body(body, { registry }) {
    const statements = (body.firstNamedChild?.type === "statement_list" ? body.firstNamedChild : body).namedChildren;
    const code = statements.filter((node) => !isDocstring(node));
    if (!code.some(isCode)) return [];
    const text = { pypi: "pass", npm: "", go: 'panic("not implemented")' }[registry];
    return [{ start: code[0].startIndex, end: code.at(-1).endIndex, text }];
  },
};

async function editsOf(entry, folder) {
  const grammar = `tree-sitter-${GRAMMARS[entry.registry]}`;
  const language = await Language.load(createRequire(import.meta.url).resolve(`${grammar}/${grammar}.wasm`));
  const parser = new Parser().setLanguage(language);
  const edits = new Map();
  for (const path of readdirSync(folder, { recursive: true }).filter((path) => entry.sources.test(path))) {
    const source = readFileSync(join(folder, path), "utf8");
    const tree = parser.parse(source);
    // An inner function comes later, and so is the one that an edit is filed under.
    for (const definition of tree.rootNode.descendantsOfType(FUNCTIONS)) {
      const body = definition.childForFieldName("body");
      const within = [source.lastIndexOf("\n", definition.startIndex) + 1, definition.endIndex];
      for (const [kind, find] of Object.entries(KINDS)) {
        for (const edit of body ? find(body, { ...entry, source, tree }) : []) {
          const id = `${entry.name.split("/").at(-1)}:${kind}:${path}:${edit.start}`;
          edits.set(id, { id, package: entry.name, kind, path, ...edit, within });
        }
      }
    }
  }
  return [...edits.values()];
}

/** Code that does not build, or that runs for ever, is no bug that a test has caught. */
function isCaught({ path, start, end, text }, folder, command) {
  const source = readFileSync(join(folder, path), "utf8");
  writeFileSync(join(folder, path), source.slice(0, start) + text + source.slice(end));
  const { passed, timedOut, output } = shell(command, folder, 30_000);
  writeFileSync(join(folder, path), source);
  return !passed && !timedOut && !/\[build failed\]|SyntaxError|IndentationError/.test(output);
}

const set = process.argv[2];
const file = join(root, "bench/coding/mutants", `${set}.jsonl`);
const known = readFileSync(file, { encoding: "utf8", flag: "a+" });
await Parser.init();
for (const [place, entry] of PACKAGES[set].entries()) {
  if (known.includes(`"package":"${entry.name}"`)) continue;
  const folder = join(WORK, "mutating");
  rmSync(folder, { recursive: true, force: true });
  cpSync(fetched(entry), folder, { recursive: true });
  const command = TEST_COMMANDS[entry.registry];
  const untouched = shell(command, folder, 300_000);
  if (!untouched.passed) throw new Error(`The tests of ${entry.name} fail with no bug:\n${untouched.output}`);
  const edits = await editsOf(entry, folder);
  const mutants = [];
  for (const [turn, kind] of Object.keys(KINDS).entries()) {
    const wanted = mutants.length + WANTED[set][(place + turn) % WANTED[set].length];
    for (const edit of fixedSample(
      edits.filter((edit) => edit.kind === kind),
      MOST_ATTEMPTS,
    )) {
      if (mutants.length < wanted && isCaught(edit, folder, command)) mutants.push(edit);
    }
  }
  appendFileSync(file, mutants.map((mutant) => `${JSON.stringify(mutant)}\n`).join(""));
  console.log(`${entry.name}: ${mutants.length} tasks`);
}
