export { default } from "../../wasm/core-coding.wasm";
