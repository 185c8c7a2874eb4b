const list = (length, make) => Array.from({ length }, (_, index) => make(index));
const wide = (count, value) => Object.fromEntries(list(count, (index) => [`key${index}`, value]));
const almost = () => `${"a".repeat(100_000)}!`;

/** Each of 60 levels names the next one twice. */
export function doubling(keyword, last) {
  const next = (level) => ({ $ref: `#/$defs/${level + 1}` });
  return {
    $defs: { ...list(60, (level) => ({ [keyword]: [next(level), next(level)] })), 60: last },
    $ref: "#/$defs/0",
  };
}

/** `code` is that of the first error, if there should be one. */
export const EXTREMES = {
  "`^(a+)+$` on 100,000 characters": { schema: { pattern: "^(a+)+$" }, value: almost, code: "pattern" },
  "`^(?=a)(a+)+$` on 100,000 characters": { schema: { pattern: "^(?=a)(a+)+$" }, value: almost, code: "pattern" },
  "`^(a+)+\\1$` on 100,000 characters": { schema: { pattern: "^(a+)+\\1$" }, value: almost, code: "work_limit" },
  "`uniqueItems` on 200,000 objects": {
    schema: { uniqueItems: true },
    value: () => list(200_000, (id) => ({ id, name: `item ${id}` })),
  },
  "The same, with the last one repeated": {
    schema: { uniqueItems: true },
    value: () => list(200_000, (id) => ({ id: Math.min(id, 199_998) })),
    code: "uniqueItems",
  },
  "An object of 500,000 keys": {
    schema: { patternProperties: { "^key": { minimum: 0 } }, unevaluatedProperties: false },
    value: () => wide(500_000, 1),
  },
  "100,000 items against an enum of 100,000": {
    schema: { items: { enum: list(100_000, (index) => `value ${index}`) } },
    value: () => list(100_000, (index) => `value ${index}`),
  },
  "100,000 items against a `oneOf` of 1,000 constants": {
    schema: { items: { oneOf: list(1000, (index) => ({ const: index, title: `Number ${index}` })) } },
    value: () => list(100_000, (index) => index % 1000),
  },
  "100,000 items against 50,000 keywords for another type": {
    schema: { items: { minLength: 1, allOf: list(50_000, (minimum) => ({ minimum })) } },
    value: () => list(100_000, () => "a"),
    code: "work_limit",
  },
  "100,000 declared and required properties": {
    schema: { properties: wide(100_000, { type: "integer" }), required: Object.keys(wide(100_000, 0)) },
    value: () => wide(99_999, 1),
    code: "required",
  },
  "References that double at each of 60 levels": {
    schema: doubling("anyOf", { minLength: 2 }),
    value: () => "a",
    code: "anyOf",
  },
};
