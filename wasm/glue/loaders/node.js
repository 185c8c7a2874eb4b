// Node, Deno and Bun start sooner from a file than from a long string in the script.
import { readFileSync } from "node:fs";
import { compileBytes } from "./compile.js";

export { default as instantiate } from "#glue";
export const compiledModule = () => compileBytes(readFileSync(new URL(WASM_PATH, import.meta.url)));
export const isEdge = false;
