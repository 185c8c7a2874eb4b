// Browsers and bundlers: the binary travels inside the script, so there is nothing to fetch or configure.
// tools/build/ascii-binary.js has the encoding.
import { byRank, CHARACTERS, codeEnd, FIRST, LOCAL_GET, LOCAL_TEE, localsStart, SINGLES, size, text } from "#wasm";
import { compileBytes } from "./compile.js";

function decode() {
  const letters = new TextEncoder().encode(text);
  const bytes = new Uint8Array(size);
  for (let main = 0, locals = localsStart, to = 0; to < size; ) {
    let rank = letters[main++] - FIRST;
    if (rank >= SINGLES) rank = SINGLES + (rank - SINGLES) * CHARACTERS + letters[main++] - FIRST;
    const byte = byRank[rank];
    bytes[to++] = byte;
    if (byte < LOCAL_GET || byte > LOCAL_TEE || to >= codeEnd) continue;
    rank = letters[locals++] - FIRST;
    if (rank >= SINGLES) rank = SINGLES + (rank - SINGLES) * CHARACTERS + letters[locals++] - FIRST;
    bytes[to++] = byRank[rank];
  }
  return bytes;
}

export { default as instantiate } from "#glue";
export const compiledModule = () => compileBytes(decode());
export const isEdge = false;
