// Spells a binary in printable ASCII, for wasm/glue/loaders/inline.js to read back.
//
// Base64 hides a binary's repeats from gzip, which costs a quarter more to download. Here the commonest
// bytes take one character and the others two, so equal bytes are always spelt alike, at a cost of 1%.
// The numbers of local variables are set apart, after the rest: without them, code repeats far more, which saves 3%.
import { findSection, SECTION } from "./wasm-format.js";

// From "(" to "~", which leaves out the quotes.
const FIRST = 40;
const CHARACTERS = 87;
const SINGLES = 85;
// The opcodes local.get, local.set and local.tee. A byte that only looks like one does no harm.
const LOCAL_GET = 0x20;
const LOCAL_TEE = 0x22;

/**
 * @param {Uint8Array} bytes
 * @returns {string} the source of a module
 */
export function asciiModule(bytes) {
  const counts = new Uint32Array(256);
  for (const byte of bytes) counts[byte] = (counts[byte] ?? 0) + 1;
  const byRank = [...counts.keys()].sort((a, b) => (counts[b] ?? 0) - (counts[a] ?? 0));
  /** @type {string[]} */
  const spellings = [];
  for (const [rank, byte] of byRank.entries()) {
    const rest = rank - SINGLES;
    const digits = rest < 0 ? [rank] : [SINGLES + Math.floor(rest / CHARACTERS), rest % CHARACTERS];
    spellings[byte] = String.fromCharCode(...digits.map((digit) => FIRST + digit));
  }
  const codeEnd = findSection(bytes, SECTION.code).end;
  let [main, locals, isLocal] = ["", "", false];
  for (const [at, byte] of bytes.entries()) {
    if (isLocal) locals += spellings[byte];
    else main += spellings[byte];
    isLocal = !isLocal && byte >= LOCAL_GET && byte <= LOCAL_TEE && at + 1 < codeEnd;
  }
  const layout = { size: bytes.length, codeEnd, localsStart: main.length, text: main + locals };
  return Object.entries({ FIRST, CHARACTERS, SINGLES, LOCAL_GET, LOCAL_TEE, byRank, ...layout })
    .map(([name, value]) => `export const ${name} = ${JSON.stringify(value)};`)
    .join("\n");
}
