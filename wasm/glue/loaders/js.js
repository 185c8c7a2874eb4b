// The glue holds the core itself, translated by wasm2js, so there is no module to compile.
export { default as instantiate } from "#glue";
export const compiledModule = () => ({});
export const isEdge = false;
