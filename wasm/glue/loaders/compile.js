/** Compiles the binary, or says what to use where that is not allowed. */
export function compileBytes(bytes) {
  try {
    return new WebAssembly.Module(bytes);
  } catch (cause) {
    throw new Error(
      "json-gatehouse could not compile its WebAssembly here. Add 'wasm-unsafe-eval' to the Content Security " +
        `Policy's script-src, or import "json-gatehouse/js", the same validator in plain JavaScript. (${cause})`,
      { cause },
    );
  }
}
