declare module "*/wasm/engine.js" {
  export default function createEngine(options: object): Promise<unknown>;
}

declare module "*/wasm/engine-threads.js" {
  export default function createEngine(options: object): Promise<unknown>;
}
