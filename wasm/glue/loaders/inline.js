// Browsers and bundlers: the binary travels inside the script, so there is nothing to fetch or configure.
// tools/build/ascii-binary.js has the encoding.
import { byRank, CHARACTERS, FIRST, SINGLES, size, text } from "#wasm";
import { compileBytes } from "./compile.js";

function decode() {
  // No byte is written ahead of the characters that spell it, so one buffer serves for both.
  const bytes = new TextEncoder().encode(text);
  for (let from = 0, to = 0; to < size; ) {
    const digit = bytes[from++] - FIRST;
    bytes[to++] = byRank[digit < SINGLES ? digit : SINGLES + (digit - SINGLES) * CHARACTERS + bytes[from++] - FIRST];
  }
  return bytes.subarray(0, size);
}

export { default as instantiate } from "#glue";
export const compiledModule = () => compileBytes(decode());
export const isEdge = false;
