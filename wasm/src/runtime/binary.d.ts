/** The build supplies this module: which binary, and how it is loaded, depend on the entry and the runtime. */
declare module "#binary" {
  /** Emscripten's factory. It fills `module` with the bound functions before it returns. */
  export function instantiate(module: object): Promise<unknown>;
  export function compiledModule(): WebAssembly.Module;
  export const isEdge: boolean;
}
