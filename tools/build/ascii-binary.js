// Spells a binary in printable ASCII, for wasm/glue/loaders/inline.js to read back.
//
// Base64 hides a binary's repeats from gzip, which costs a quarter more to download. Here the commonest
// bytes take one character and the others two, so equal bytes are always spelt alike, at a cost of 1%.

// From "(" to "~", which leaves out the quotes.
const FIRST = 40;
const CHARACTERS = 87;
const SINGLES = 85;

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
  const text = Array.from(bytes, (byte) => spellings[byte]).join("");
  return Object.entries({ FIRST, CHARACTERS, SINGLES, byRank, size: bytes.length, text })
    .map(([name, value]) => `export const ${name} = ${JSON.stringify(value)};`)
    .join("\n");
}
