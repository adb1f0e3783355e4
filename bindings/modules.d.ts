declare module "*/wasm/core.js" {
  export default function create(options: object): Promise<unknown>;
}

declare module "*/wasm/core-deciding.js" {
  export default function create(options: object): Promise<unknown>;
}

declare module "*/wasm/core-memory.js" {
  export default function create(options: object): Promise<unknown>;
}

declare module "*/wasm/core-coding.js" {
  export default function create(options: object): Promise<unknown>;
}

declare module "*.wasm" {
  const module: WebAssembly.Module;
  export default module;
}

declare module "*/syntax/tree-sitter.js" {
  export { Language, Parser } from "web-tree-sitter";
}
