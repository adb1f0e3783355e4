// Reads TypeScript types as the shapes of the JSON that they describe, following imports.
// A shape is `{ kind, nullable }`. A "list" also has its `item`, and a "struct" its `name` and `members`.
// A union of structs also has its `variants`, an intersection its `parts`, a record its `values`, a string its `literal`.
import { readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { fail, root } from "./process.mjs";

const KINDS = { string: "text", number: "number", boolean: "flag", true: "flag", false: "flag", void: "nothing" };
const JSON_SHAPE = { kind: "json" };

export const capitalised = (name) => name.replace(/(?:^|[-.])(.)/g, (_, letter) => letter.toUpperCase());

const partsOf = (node) => node.namedChildren.filter(({ type }) => type !== "comment");
const field = (node, name) => node.childForFieldName(name);
const unquoted = (node) => node.text.replaceAll('"', "");
const struct = (name, members) => ({ kind: "struct", name, members });

/** Of members with one name, the last counts. */
const joined = (name, structs) =>
  struct(name, [...new Map(structs.flatMap(({ members }) => members).map((it) => [it.name, it])).values()]);

export class DeclaredTypes {
  #parser;
  #files = new Map();

  static async load() {
    const { Language, Parser } = await import("web-tree-sitter");
    await Parser.init();
    const grammar = await Language.load(join(root, "node_modules/tree-sitter-typescript/tree-sitter-typescript.wasm"));
    const types = new DeclaredTypes();
    types.#parser = new Parser().setLanguage(grammar);
    return types;
  }

  /** The shapes of a file's types whose names have this ending. */
  declared(path, ending) {
    const names = [...this.#file(path).declared.keys()].filter((name) => name.endsWith(ending));
    return names.map((name) => this.#named(name, path));
  }

  /** The methods of a file's interfaces whose names have this ending, each as `{ name, input, output }`. */
  methods(path, ending) {
    const groups = [...this.#file(path).declared].filter(([name]) => name.endsWith(ending));
    return groups
      .flatMap(([, group]) => partsOf(field(group, "body")))
      .map((method) => {
        const name = unquoted(field(method, "name"));
        const shapeOf = (annotation, hint) => this.#shape(partsOf(annotation)[0], path, capitalised(name) + hint);
        const [parameter] = partsOf(field(method, "parameters"));
        // Getters, since the core does not read all of them, and so they may be of any type.
        return {
          name,
          get input() {
            return parameter ? shapeOf(field(parameter, "type"), "Input") : struct(`${capitalised(name)}Input`, []);
          },
          get output() {
            return shapeOf(field(method, "return_type"), "Outcome");
          },
        };
      });
  }

  #file(path) {
    if (this.#files.has(path)) return this.#files.get(path);
    const file = { declared: new Map(), imported: new Map() };
    for (const statement of this.#parser.parse(readFileSync(path, "utf8")).rootNode.namedChildren) {
      const node = field(statement, "declaration") ?? statement;
      if (/^(interface|type_alias)_declaration$/.test(node.type)) file.declared.set(field(node, "name").text, node);
      const source = field(statement, "source");
      if (!source || !unquoted(source).startsWith(".")) continue;
      for (const specifier of statement.descendantsOfType(["import_specifier", "export_specifier"])) {
        file.imported.set(field(specifier, "name").text, join(dirname(path), unquoted(source).replace(/js$/, "ts")));
      }
    }
    this.#files.set(path, file);
    return file;
  }

  #named(name, path) {
    if (name === "Uint8Array" || name === "Float32Array") return { kind: "bytes" };
    const { declared, imported } = this.#file(path);
    const node = declared.get(name);
    // What is left is a type parameter, or a type of the host's or of a package.
    if (!node) return imported.has(name) ? this.#named(name, imported.get(name)) : JSON_SHAPE;
    if (node.type === "type_alias_declaration") return this.#shape(field(node, "value"), path, name);
    const bases = partsOf(node).find(({ type }) => type === "extends_type_clause");
    const parts = [...(bases ? partsOf(bases) : []), field(node, "body")];
    return joined(
      name,
      parts.map((part) => this.#shape(part, path, name)),
    );
  }

  /** `name` is for a struct that has none of its own. */
  #shape(node, path, name) {
    const parts = partsOf(node);
    const inner = (part, innerName = name) => this.#shape(part, path, innerName);
    switch (node.type) {
      case "predefined_type":
        return { kind: KINDS[node.text] ?? "json" };
      case "literal_type":
        if (parts[0].type === "string") return { kind: "text", literal: unquoted(node) };
        return { kind: KINDS[parts[0].type] ?? "nothing", nullable: node.text === "null" };
      case "index_type_query":
      case "template_literal_type":
        return { kind: "text" };
      case "tuple_type":
        return JSON_SHAPE;
      case "parenthesized_type":
      case "readonly_type":
        return inner(parts[0]);
      case "array_type":
        return { kind: "list", item: inner(parts[0], `${name}Item`) };
      case "type_identifier":
        return this.#named(node.text, path);
      case "lookup_type":
        return inner(parts[0]).members.find((member) => member.name === unquoted(parts[1])).shape;
      case "intersection_type": {
        const structs = parts.map((part) => inner(part));
        return { ...joined(name, structs), parts: structs };
      }
      case "union_type":
        return either(
          name,
          parts.map((part) => inner(part)),
        );
      case "generic_type":
        return this.#applied(node, path, name);
      case "interface_body":
      case "object_type":
        return struct(
          name,
          parts.filter(({ type }) => type === "property_signature").map((part) => this.#member(part, path, name)),
        );
      default:
        return refuse(node, path);
    }
  }

  #member(node, path, owner) {
    const name = unquoted(field(node, "name"));
    const shapeOf = () => this.#shape(partsOf(field(node, "type"))[0], path, owner + capitalised(name));
    return {
      name,
      optional: node.children.some(({ type }) => type === "?"),
      // A member that `Pick` or `Omit` leaves out may be of any type.
      get shape() {
        return shapeOf();
      },
    };
  }

  #applied(node, path, name) {
    const [first, second] = partsOf(field(node, "type_arguments"));
    const members = () => this.#shape(first, path, name).members;
    const isKey = (member) => second.text.includes(`"${member.name}"`);
    const generic = field(node, "name").text;
    switch (generic) {
      case "Record":
        return { ...JSON_SHAPE, values: this.#shape(second, path, `${name}Value`) };
      case "Whole":
        return JSON_SHAPE;
      case "Unchecked":
        return { kind: "unchecked" };
      case "Exclude": {
        const whole = this.#shape(first, path, name);
        const isKept = (variant) => !second.text.includes(`"${typeOf(variant)}"`);
        return whole.variants ? either(name, whole.variants.filter(isKept)) : whole;
      }
      case "Partial":
        return struct(first.type === "type_identifier" ? `Partial${first.text}` : name, members().map(optional));
      case "Pick":
        return struct(name, members().filter(isKey));
      case "Omit":
        return struct(
          name,
          members().filter((member) => !isKey(member)),
        );
      default: {
        const shape = this.#named(generic, path);
        return shape === JSON_SHAPE ? refuse(node, path) : shape;
      }
    }
  }
}

/** What tells a struct from the other variants of its union, if anything does. */
export const typeOf = ({ members }) => members.find(({ name }) => name === "type")?.shape.literal;

/** The struct that a record's values are, or are lists of. */
export const structIn = ({ values }) => [values, values?.item].find((shape) => shape?.kind === "struct");

const optional = (member) => Object.create(member, { optional: { value: true } });

/** A union of structs has the members of all, and requires those that each requires. */
function either(name, shapes) {
  const nullable = shapes.some((shape) => shape.nullable);
  const [first = { kind: "nothing" }, ...others] = shapes.filter(({ kind }) => kind !== "nothing");
  if (others.length === 0) return { ...first, nullable };
  if (others.some(({ kind }) => kind !== first.kind || kind === "list")) return { ...JSON_SHAPE, nullable };
  if (first.kind !== "struct") return { kind: first.kind, nullable };
  const structs = [first, ...others];
  const isCommon = (member) => structs.every(({ members }) => members.some((it) => it.name === member.name));
  const members = joined(name, structs).members.map((member) => (isCommon(member) ? member : optional(member)));
  return { ...struct(name, members), nullable, variants: structs.flatMap((it) => it.variants ?? it) };
}

function refuse(node, path) {
  const place = `${relative(root, path)}:${node.startPosition.row + 1}`;
  return fail(`${place}: C++ has no form for the type ${node.text}. Spell it out, or wrap it in Whole<...>.`);
}
