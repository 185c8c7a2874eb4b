// Node itself. Reading the binary from its file is the quickest start.
import { compileBytes } from "./compile.js";

// An `import` would load all that the module offers, its streams too. Every Node with "module-sync" has this function.
const { readFileSync } = process.getBuiltinModule("node:fs");

export { default as instantiate } from "#glue";
export const compiledModule = () => compileBytes(readFileSync(new URL(WASM_PATH, import.meta.url)));
export const isEdge = false;
