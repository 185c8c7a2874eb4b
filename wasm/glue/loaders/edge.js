// Edge workers may not compile bytes: their platform compiles the file that is imported.
import compiled from "#wasm";

export { default as instantiate } from "#glue";
export const compiledModule = () => compiled;
export const isEdge = true;
