import assert from "node:assert/strict";
import { test } from "node:test";
import { createReplyGuard } from "json-gatehouse";
import { seeded } from "../../support/random.js";

// The most permissive schema is the hardest: any fragment would pass it.
const guard = createReplyGuard({});
const pieces = [
  "a",
  " ",
  "{}",
  "[1]",
  "{'a':1}",
  '"',
  "'",
  "\\",
  "\n",
  "```json\n",
  "</think>",
  "<think>",
  "//",
  "é",
  "”",
  "}",
];

function randomObject(random, depth = 3) {
  const text = () => random.list(4, () => random.pick(pieces)).join("");
  const member = (levels) => {
    const scalars = [text, text, () => random.below(2000) / 8 - 9, () => random.pick([true, false, null])];
    const containers = [() => random.list(3, () => member(levels - 1)), () => randomObject(random, levels - 1)];
    return random.pick(levels > 0 ? [...scalars, ...containers] : scalars)();
  };
  return Object.fromEntries(random.list(3, () => [text(), member(depth)]));
}

function python(value) {
  if (typeof value === "string") return `'${JSON.stringify(value).slice(1, -1).replaceAll("'", "\\'")}'`;
  if (Array.isArray(value)) return `[${value.map((item) => `${python(item)}, `).join("")}]`;
  if (value === null || typeof value !== "object")
    return { true: "True", false: "False", null: "None" }[value] ?? `${value}`;
  return `{${Object.entries(value).map(([key, member]) => `${python(key)}: ${python(member)} # {}\n`)}}`;
}

const notations = [(value) => JSON.stringify(value), (value) => JSON.stringify(value, null, 2), python];
const wrappings = [
  ["", ""],
  ["```json\n", "\n```"],
  ["Here it is:\n", "\nAnything else?"],
  ['<think>Perhaps {"a": 1}.</think>\n', ""],
];

test("an object in any notation and wrapping is recovered, and never once it is cut at any byte", () => {
  const random = seeded(5);
  for (let round = 0; round < 600; round++) {
    const value = randomObject(random);
    const [before, after] = random.pick(wrappings);
    const head = before + random.pick(notations)(value);
    assert.deepEqual(guard.read(head + after).value, value, head);
    const bytes = Buffer.from(head);
    for (let size = 0; size < bytes.length; size++) {
      const { outcome } = guard.read(bytes.subarray(0, size));
      const expected = size > before.length ? ["truncated"] : ["truncated", "no_json"];
      assert.ok(expected.includes(outcome), `${outcome}: ${bytes.subarray(0, size)}`);
    }
  }
});

test("floods of openers, markers and values are answered, and are no value", () => {
  const floods = [
    "[",
    "{",
    '["',
    "[/*",
    "[“",
    "{a:",
    "<think>",
    "</think>",
    "```",
    '"{\\"',
    "[1] ",
    '{"a":1}{"a":2}',
    "['\\x41",
  ];
  for (const flood of floods) assert.notEqual(guard.read(`${flood.repeat(100_000)}x`).outcome, "value", flood);
});

test("an integer that JavaScript would round is refused by its place", () => {
  const { outcome, errors } = guard.read('{"ids": [9007199254740993]}');
  assert.deepEqual([outcome, errors[0].code, errors[0].instanceLocation], ["invalid", "number_out_of_range", "/ids/0"]);
});

test("__proto__ stays an own property", () => {
  assert.deepEqual(Object.keys(guard.read("{__proto__: {a: 1}}").value), ["__proto__"]);
});

test("a response that is no JSON gets a result", () => {
  const cycle = {};
  cycle.choices = [cycle];
  for (const reply of [cycle, new Date(), 7, () => {}]) assert.notEqual(guard.read(reply).outcome, "value");
});
