// Workers cannot compile bytes, so there a `.wasm` file is imported, already compiled. Elsewhere this stands in for it.
export default undefined as WebAssembly.Module | undefined;
