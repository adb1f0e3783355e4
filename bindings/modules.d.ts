declare module "*.wasm" {
  const module: WebAssembly.Module;
  export default module;
}

declare module "*/wasm/core.js" {
  export default function createCore(options: object): Promise<unknown>;
}
