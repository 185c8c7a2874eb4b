// JSON texts, about half of them damaged. Lengths vary around the blocks and thresholds of the scanner.
import { seeded } from "./random.js";

const STRING_PARTS = [
  ...["a", "key", "0123456789abcde", "é", "€", "😀", "\u007f", "\u2028", "\uffff", "\u{10ffff}", " ", "/", "{", ","],
  ...String.raw`\n \t \b \f \r \/ \\ \" \u0061 \u0000 \u00E9 \ud83d\ude00 \uD800 \udc00`.split(" "),
];
const NUMBERS = `0 -0 -0.0 1.0 0.1 1E2 1e+2 12e-1 0e999 9007199254740993 18446744073709551615 18446744073709551616
  -9223372036854775808 1.7976931348623157e308 1.8e308 5e-324 2e-324 2.2250738585072011e-308`.split(/\s+/);
const DAMAGE = [
  ...[..."{}[],:\"\\-+.eE0159utfn \t\n\f/'\u0001\u001f\u007f"].map((character) => [character.charCodeAt(0)]),
  // Not UTF-8: stray, cut off, overlong, a surrogate, and past U+10FFFF. Then a BOM and a no-break space.
  ...[[0x80], [0xff], [0xc3], [0xe2, 0x82], [0xc0, 0xaf], [0xe0, 0x9f, 0xbf], [0xf0, 0x8f, 0xbf, 0xbf]],
  ...[[0xed, 0xa0, 0x80], [0xf4, 0x90, 0x80, 0x80], [0xef, 0xbb, 0xbf], [0xc2, 0xa0], [0]],
];

/** Returns `count` Buffers. */
export function randomTexts(seed, count) {
  const { below, chance, pick, list } = seeded(seed);
  const gap = () => (chance(0.8) ? "" : pick([" ", "\n", "\r\n", "\t", " ".repeat(below(40))]));
  const digits = (most) => `${below(10)}${list(most, () => below(10)).join("")}`;
  const string = (suffix = "") => `"${list(pick([1, 3, 12]), () => pick(STRING_PARTS)).join("")}${suffix}"`;
  const number = () =>
    pick(["", "-"]) +
    digits(pick([1, 15, 22])).replace(/^0+(?=\d)/, "") +
    (chance(0.5) ? `.${digits(pick([1, 15]))}` : "") +
    (chance(0.2) ? pick(["e", "E-", "e+"]) + below(pick([5, 330])) : "");

  function bare(depth) {
    const most = chance(0.03) ? 80 : 4;
    const child = () => value(most > 4 ? 0 : depth - 1);
    if (depth > 0 && chance(0.35)) return `[${list(most, child).join() || gap()}]`;
    if (depth > 0 && chance(0.5)) {
      const member = (index) => `${gap()}${string(chance(0.9) ? index : "")}${gap()}:${child()}`;
      return `{${list(most, member).join() || gap()}}`;
    }
    return pick([string, number, () => pick(NUMBERS), () => pick(["true", "false", "null"])])();
  }
  const value = (depth) => gap() + bare(depth) + gap();

  function damaged(bytes) {
    const at = below(bytes.length + 1);
    if (chance(0.15)) return bytes.subarray(0, at);
    const inserted = Buffer.from(chance(0.8) ? pick(DAMAGE) : []);
    return Buffer.concat([bytes.subarray(0, at), inserted, bytes.subarray(at + below(2))]);
  }

  return Array.from({ length: count }, () => {
    const bytes = Buffer.from((chance(0.02) ? "\ufeff" : "") + value(below(4)));
    return chance(0.6) ? damaged(bytes) : bytes;
  });
}
