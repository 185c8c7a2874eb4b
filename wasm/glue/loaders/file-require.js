// file.js for CommonJS, and for the command.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { compileBytes } from "./compile.js";

export { default as instantiate } from "#glue";
export const compiledModule = () => compileBytes(readFileSync(join(__dirname, WASM_PATH)));
export const isEdge = false;
