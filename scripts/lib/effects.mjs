// Writes src/effects/*.h from the declarations in bindings/effects. src/base/fields.h and view.h hold what they use.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Header, snake } from "./cpp-header.mjs";
import { capitalised, DeclaredTypes, structIn, typeOf } from "./declared-types.mjs";
import { fail, root } from "./process.mjs";
import { installPackages } from "./setup.mjs";

/** A type that several of these use is defined by the first. */
const GROUPS = ["model", "values", "actions", "remote", "coding", "memory"];

/** What the core asks for, and what it is given. */
class EffectsHeader extends Header {
  constructor(group, known) {
    const includes = ["base/fields.h", "base/view.h"];
    super({ group, known, includes, path: `effects/${group}.h`, namespaces: ["given", "effects", "programs"] });
  }

  addEffect({ name, input, output }) {
    if (input.kind !== "struct") fail(`The input of the effect "${name}" must be an object.`);
    const own = capitalised(name);
    const head = [`static constexpr std::string_view kName = "${name}";`, `using Gives = ${this.#viewType(output)};`];
    if (input.name === `${own}Input`) this.define("effects", own, "", [...head, ...this.#fields(input)]);
    else this.define("effects", own, ` : ${this.#structType(input)}`, head);
  }

  /** For a type that several programs' inputs extend. */
  addInput(shape) {
    this.#viewType(shape);
  }

  addProgram({ name, input }) {
    if (input.members.length > 0) this.#viewType(input);
    this.add("programs", `inline constexpr std::string_view k${capitalised(name)} = "${name}";`);
  }

  #structType(shape) {
    this.define("effects", shape.name, "", this.#fields(shape));
    return shape.name;
  }

  #fields({ members }) {
    return this.fields(members, { structType: (shape) => this.#structType(shape) });
  }

  #viewType(shape) {
    if (shape.kind === "text" || shape.kind === "bytes") return "given::Text";
    if (shape.kind === "list" && shape.item.kind === "struct") return `given::ListOf<${this.#viewType(shape.item)}>`;
    if (shape.kind !== "struct") return "given::Any";
    const readers = shape.members.flatMap((member) => this.#readers(member));
    this.define("given", shape.name, ` : View<${shape.name}>`, ["using View::View;", ...readers]);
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
      const type = this.#viewType(structIn(shape) ? shape.values : shape).replaceAll("given::", "");
      if (structIn(shape)) return reader(type, `${type}(member(member(${place}), key))`, "std::string_view key");
      return type === "Any" ? reader("const Json&", `member(${place})`) : reader(type, `${type}(member(${place}))`);
    };
    const has = `bool has_${snake(name)}() const { return !member(${place}).is_null(); }`;
    return optional || shape.nullable ? [read(), has] : [read()];
  }
}

const AS_JSON = "operator Json() && { return std::move(*this).encode(); }";

/** What the core tells the host: events, and the results of programs. Few files need these, so they stand apart. */
class OutputHeader extends Header {
  constructor(group, known) {
    const includes = ["base/fields.h"];
    super({ group, known, includes, path: `effects/${group}_output.h`, namespaces: ["results", "events"] });
  }

  /** An event is named after its `type`, if it has one. */
  addEvents(shape) {
    for (const event of shape.variants ?? [shape]) {
      const type = typeOf(event);
      const members = event.members.filter(({ name }) => name !== "type");
      const first = type ? [`object.set("type", "${type}");`] : [];
      this.define("events", type ? capitalised(type) : event.name, "", this.#fields(members, first));
    }
  }

  addResult(shape) {
    const result = shape.item ?? shape;
    if (result.parts) this.#defineJoined(result);
    else if (result.kind === "struct") this.#structType(result);
  }

  /** The parts of an intersection can be made in different places. */
  #defineJoined({ name, parts }) {
    const bases = parts.map((part) => this.#structType(part));
    const add = (base) => `  whole.update(std::move(*this).${base}::encode());`;
    const encode = ["Json encode() && {", "  Json whole = Object();", ...bases.map(add), "  return whole;", "}"];
    this.define("results", name, ` : ${bases.join(", ")}`, [...encode, AS_JSON]);
  }

  #structType(shape) {
    this.define("results", shape.name, "", this.#fields(shape.members));
    return `results::${shape.name}`;
  }

  #fields(members, first) {
    const structType = (shape) => this.#structType(shape);
    return [...this.fields(members, { structType, scope: "effects::", first }), AS_JSON];
  }
}

function headersOf(group, types, known) {
  const source = join(root, "bindings/effects", `${group}.ts`);
  const programs = types.methods(source, "Programs");
  const effects = new EffectsHeader(group, known);
  for (const effect of types.methods(source, "Effects")) effects.addEffect(effect);
  for (const input of types.declared(source, "Input")) effects.addInput(input);
  for (const program of programs) effects.addProgram(program);
  const output = new OutputHeader(group, known);
  for (const events of types.declared(source, "Events")) output.addEvents(events);
  for (const result of types.declared(source, "Result")) output.addResult(result);
  for (const program of programs) output.addResult(program.output);
  return [effects, output];
}

/** Rewrites the headers that are out of date, and returns their paths. With `check` it only returns them. */
export async function generateEffects({ check = false } = {}) {
  installPackages();
  const types = await DeclaredTypes.load();
  const known = new Map();
  return GROUPS.flatMap((group) => headersOf(group, types, known)).flatMap((header) => {
    const path = `src/${header.path}`;
    if (existsSync(join(root, path)) && readFileSync(join(root, path), "utf8") === header.text()) return [];
    if (!check) writeFileSync(join(root, path), header.text());
    return [path];
  });
}
