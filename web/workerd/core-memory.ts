export { default } from "../../wasm/core-memory.wasm";
