const LETTERS = [
  "a",
  "B",
  "1",
  " ",
  "\n",
  '"',
  "\\",
  "/",
  "\u0000",
  "\u001f",
  "\u007f",
  "é",
  "€",
  "あ",
  "\u2028",
  "\ud7ff",
  "\ue000",
  "\ufb33",
  "\uffff",
  "😀",
  "\u{10ffff}",
];
const NUMBERS = [0, -0, 1, -1, 0.1, 1e21, 1e-7, 1e-6, 2 ** 53, 2 ** 64, 5e-324, Number.MAX_VALUE, 333333333.3333333];

/** JSON values that try the corners of RFC 8785: escapes, the order of keys, and the spelling of numbers. */
export function randomJson(random, depth = 3) {
  const text = () => random.list(4, () => random.pick(LETTERS)).join("");
  const makers = [
    () => random.pick([null, true, false]),
    () => random.pick(NUMBERS),
    () => (random.next() - 0.5) * 10 ** (random.below(60) - 30),
    text,
    () => random.list(4, () => randomJson(random, depth - 1)),
    () => Object.fromEntries(random.list(6, () => [text(), randomJson(random, depth - 1)])),
  ];
  return makers[random.below(depth > 0 ? makers.length : 4)]();
}
