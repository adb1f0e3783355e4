// Writes src/effects/*.h from the declarations in bindings/effects. src/base/fields.h and view.h hold what they use.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { capitalised, DeclaredTypes } from "./declared-types.mjs";
import { fail, root } from "./process.mjs";
import { installPackages } from "./setup.mjs";

/** A type that several of these use is defined by the first. */
const GROUPS = ["model", "values", "actions", "remote", "coding", "memory"];

const FIELDS = { text: "Text", number: "Number", flag: "Flag", bytes: "Bytes" };
const KEYWORDS = new Set(["default", "delete", "explicit", "namespace", "new", "private", "public", "template"]);

function snake(name) {
  const lower = name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
  return KEYWORDS.has(lower) ? `${lower}_` : lower;
}

class Header {
  #group;
  /** For each struct of any header, by its C++ name, its group and its text. */
  #known;
  #includes = new Set(["base/fields.h", "base/view.h"]);
  #sections = { given: [], effects: [], programs: [] };

  constructor(group, known) {
    this.#group = group;
    this.#known = known;
  }

  addEffect({ name, input, output }) {
    if (input.kind !== "struct") fail(`The input of the effect "${name}" must be an object.`);
    const own = capitalised(name);
    const head = [`static constexpr std::string_view kName = "${name}";`, `using Gives = ${this.#viewType(output)};`];
    if (input.name === `${own}Input`) this.#define("effects", own, "", [...head, ...this.#fields(input)]);
    else this.#define("effects", own, ` : ${this.#fieldType(input)}`, head);
  }

  /** For a type that several programs' inputs extend. */
  addInput(shape) {
    this.#viewType(shape);
  }

  addProgram({ name, input }) {
    if (input.members.length > 0) this.#viewType(input);
    this.#sections.programs.push(`inline constexpr std::string_view k${capitalised(name)} = "${name}";`);
  }

  text() {
    const sections = Object.entries(this.#sections).filter(([, parts]) => parts.length > 0);
    const blocks = [
      `// Generated from bindings/effects/${this.#group}.ts, which has the comments. The build rewrites this file.\n` +
        "// clang-format off\n#pragma once",
      [...this.#includes].map((path) => `#include "${path}"`).join("\n"),
      ...sections.flatMap(([space, parts]) => [
        `namespace pipit::${space} {`,
        parts.join(space === "programs" ? "\n" : "\n\n"),
        `}  // namespace pipit::${space}`,
      ]),
    ];
    return `${blocks.join("\n\n")}\n`;
  }

  #define(space, name, bases, lines) {
    const text = `struct ${name}${bases} {\n${lines.map((line) => `  ${line}\n`).join("")}};`;
    const known = this.#known.get(`${space}::${name}`);
    if (known && known.text !== text) fail(`Two different types would be ${space}::${name} in C++. Rename one.`);
    if (known && known.group !== this.#group) this.#includes.add(`effects/${known.group}.h`);
    if (known) return;
    this.#known.set(`${space}::${name}`, { group: this.#group, text });
    this.#sections[space].push(text);
  }

  // What the core writes.

  #fieldType(shape) {
    if (shape.kind === "list" && shape.item.kind === "text") return "Texts";
    if (shape.kind === "list" && shape.item.kind === "struct") return `ListOf<${this.#fieldType(shape.item)}>`;
    if (shape.kind !== "struct") return FIELDS[shape.kind] ?? "Any";
    this.#define("effects", shape.name, "", this.#fields(shape));
    return shape.name;
  }

  #fields({ members }) {
    const declare = ({ name, optional, shape }) => {
      const type = this.#fieldType(shape);
      return `${optional || shape.nullable ? `std::optional<${type}>` : type} ${snake(name)};`;
    };
    const write = ({ name, optional, shape }) =>
      `  ${shape.nullable && !optional ? "put_or_null" : "put"}(object, "${name}", ${snake(name)});`;
    const encode = ["Json encode() && {", "  Object object;", ...members.map(write), "  return object;", "}"];
    return [...members.map(declare), ...encode];
  }

  // What the core reads.

  #viewType(shape) {
    if (shape.kind === "text" || shape.kind === "bytes") return "given::Text";
    if (shape.kind === "list" && shape.item.kind === "struct") return `given::ListOf<${this.#viewType(shape.item)}>`;
    if (shape.kind !== "struct") return "given::Any";
    const readers = shape.members.flatMap((member) => this.#readers(member));
    this.#define("given", shape.name, ` : View<${shape.name}>`, ["using View::View;", ...readers]);
    return `given::${shape.name}`;
  }

  #readers({ name, optional, shape }) {
    const reader = (type, value, parameter = "") => `${type} ${snake(name)}(${parameter}) const { return ${value}; }`;
    const place = `json(), "${name}"`;
    const read = () => {
      if (shape.kind === "text" || shape.kind === "bytes") return reader("const std::string&", `text_of(${place})`);
      if (shape.kind === "flag") return reader("bool", `flag_of(${place}, fallback)`, "bool fallback = false");
      if (shape.kind === "number") return reader("double", `number_of(${place}, fallback)`, "double fallback = 0");
      if (shape.kind === "unchecked") return reader("Unchecked", `{"${name}", member(${place})}`);
      if (shape.item?.kind === "text") return reader("std::vector<std::string>", `texts_of(${place})`);
      const type = this.#viewType(shape).replaceAll("given::", "");
      return type === "Any" ? reader("const Json&", `member(${place})`) : reader(type, `${type}(member(${place}))`);
    };
    const has = `bool has_${snake(name)}() const { return !member(${place}).is_null(); }`;
    return optional || shape.nullable ? [read(), has] : [read()];
  }
}

/** Rewrites the headers that are out of date, and returns their paths. With `check` it only returns them. */
export async function generateEffects({ check = false } = {}) {
  installPackages();
  const types = await DeclaredTypes.load();
  const known = new Map();
  return GROUPS.flatMap((group) => {
    const source = join(root, "bindings/effects", `${group}.ts`);
    const header = new Header(group, known);
    for (const effect of types.methods(source, "Effects")) header.addEffect(effect);
    for (const input of types.declared(source, "Input")) header.addInput(input);
    for (const program of types.methods(source, "Programs")) header.addProgram(program);
    const path = `src/effects/${group}.h`;
    if (existsSync(join(root, path)) && readFileSync(join(root, path), "utf8") === header.text()) return [];
    if (!check) writeFileSync(join(root, path), header.text());
    return [path];
  });
}
