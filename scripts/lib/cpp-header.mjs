// A generated header of src/effects, and the structs through which C++ writes JSON. src/base/fields.h holds their members' types.
import { structIn } from "./declared-types.mjs";
import { fail } from "./process.mjs";

const FIELDS = { text: "Text", number: "Number", flag: "Flag", bytes: "Bytes" };
const KEYWORDS = new Set(["default", "delete", "explicit", "namespace", "new", "private", "public", "template"]);

export function snake(name) {
  const lower = name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
  return KEYWORDS.has(lower) ? `${lower}_` : lower;
}

export class Header {
  #group;
  /** For each struct of any header, by its C++ name, its header's path and its text. */
  #known;
  #includes;
  #sections;

  constructor({ group, path, known, includes, namespaces }) {
    this.path = path;
    this.#group = group;
    this.#known = known;
    this.#includes = new Set(includes);
    this.#sections = Object.fromEntries(namespaces.map((space) => [space, []]));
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

  add(space, text) {
    this.#sections[space].push(text);
  }

  define(space, name, bases, lines) {
    const text = `struct ${name}${bases} {\n${lines.map((line) => `  ${line}\n`).join("")}};`;
    const known = this.#known.get(`${space}::${name}`);
    if (known && known.text !== text) fail(`Two different types would be ${space}::${name} in C++. Rename one.`);
    if (known && known.path !== this.path) this.#includes.add(known.path);
    if (known) return;
    this.#known.set(`${space}::${name}`, { path: this.path, text });
    this.add(space, text);
  }

  /**
   * The lines of a struct that encodes these members, after the statements `first`. `structType` names the type of a
   * member that is a struct, and `scope` goes before the names from src/base/fields.h.
   */
  fields(members, { structType, scope = "", first = [] }) {
    const typeOf = (shape) => {
      if (shape.kind === "struct") return structType(shape);
      if (shape.item?.kind === "text") return `${scope}Texts`;
      if (shape.item?.kind === "struct") return `${scope}ListOf<${structType(shape.item)}>`;
      // A record is plain JSON, but its values can be written through their own struct.
      if (structIn(shape)) structType(structIn(shape));
      return scope + (FIELDS[shape.kind] ?? "Any");
    };
    const declare = ({ name, optional, shape }) =>
      `${optional || shape.nullable ? `std::optional<${typeOf(shape)}>` : typeOf(shape)} ${snake(name)};`;
    const write = ({ name, optional, shape }) =>
      `${scope}${shape.nullable && !optional ? "put_or_null" : "put"}(object, "${name}", ${snake(name)});`;
    const body = ["Object object;", ...first, ...members.map(write), "return object;"];
    return [...members.map(declare), "Json encode() && {", ...body.map((line) => `  ${line}`), "}"];
  }
}
