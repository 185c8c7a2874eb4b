// Browsers and bundlers: the binary travels inside the script, so there is nothing to fetch or configure.
import bytes from "#wasm";
import { compileBytes } from "./compile.js";

export { default as instantiate } from "#glue";
export const compiledModule = () => compileBytes(bytes);
export const isEdge = false;
