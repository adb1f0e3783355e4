// Wrangler recognises a module by the ending of its import, so the package's `imports` cannot name it directly.
export { default } from "../../wasm/core-deciding.wasm";
