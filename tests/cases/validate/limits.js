import { doubling } from "../../support/extremes.js";

const nested = (levels, core = "") => "[".repeat(levels) + core + "]".repeat(levels);
const passes = { valid: true };
const fails = (code) => ({ valid: false, errors: [{ code }] });

const chain = (length) => ({
  $defs: Object.fromEntries(
    Array.from({ length }, (_, at) => [at, at + 1 < length ? { $ref: `#/$defs/${at + 1}` } : { minimum: 1 }]),
  ),
  $ref: "#/$defs/0",
});

const runaway = { pattern: "^(a+)+\\1$" };
const stalling = JSON.stringify(`${"a".repeat(200)}!`);
const littleWork = { limits: { work: 100_000 } };
const tree = { anyOf: [{ type: "integer" }, { type: "array", items: { $ref: "#" } }, { type: "array", minItems: 2 }] };

// Both branches go all the way down before the second one's `required` fails.
const twinBranches = {
  oneOf: ["left", "right"].map((name) => ({ properties: { next: { $ref: "#" } }, required: [name] })),
};
const twinData = `${'{"next":'.repeat(60)}{"left":1}${',"left":1}'.repeat(60)}`;

export default [
  { description: "depth at the limit", schema: tree, json: nested(1000, "1"), expect: passes },
  { description: "depth past the limit", schema: true, json: nested(1001), expect: fails("depth_limit") },
  {
    description: "an error at the deepest level",
    schema: { type: "array", items: { $ref: "#" } },
    json: nested(1000, "1"),
    expect: { errors: [{ code: "type", instanceLocation: "/0".repeat(1000) }] },
  },
  {
    description: "what was evaluated at one level takes no memory at the next",
    schema: {
      allOf: Array(4).fill({ contains: { type: "integer" }, minContains: 0 }),
      unevaluatedItems: { $ref: "#" },
    },
    options: { limits: { memoryBytes: 4 * 2 ** 20 } },
    json: `[${"0,".repeat(1000)}`.repeat(100).concat("[]", "]".repeat(100)),
    expect: passes,
  },
  {
    description: "depth that was set",
    schema: { items: { $ref: "#" } },
    options: { limits: { depth: 3 } },
    validJson: [nested(3)],
    invalidJson: [nested(4)],
    expect: { misjudged: [] },
  },
  {
    options: { limits: { documentBytes: 4, schemaBytes: 4 } },
    tests: [
      { description: "sizes at the limit", schema: "true", json: '"é"', expect: passes },
      { description: "a document past the limit", schema: "true", json: '"é" ', expect: fails("size_limit") },
      { description: "a schema past the limit", schema: "true ", expect: { findings: [{ code: "size_limit" }] } },
    ],
  },
  {
    description: "memory",
    schema: true,
    options: { limits: { memoryBytes: 4096 } },
    json: JSON.stringify(Array(1000).fill(0)),
    expect: fails("memory_limit"),
  },
  {
    description: "what was not decided never passes",
    options: littleWork,
    json: stalling,
    expect: fails("work_limit"),
    tests: [
      { description: "alone", schema: runaway },
      { description: "under not", schema: { not: runaway } },
      { description: "under if", schema: { if: runaway, then: false } },
      { description: "under oneOf", schema: { oneOf: [runaway, { type: "string" }] } },
      { description: "as a key", schema: { patternProperties: { [runaway.pattern]: false } }, json: `{${stalling}:1}` },
      {
        description: "under maxContains",
        schema: { contains: runaway, minContains: 0, maxContains: 0 },
        json: `[${stalling}]`,
      },
    ],
  },
  ...["allOf", "anyOf"].map((keyword) => ({
    description: `references that double at each of 60 levels of ${keyword}`,
    schema: doubling(keyword, { type: "string", minLength: 2 }),
    valid: ["ab"],
    invalid: ["a", 1],
    expect: { misjudged: [] },
  })),
  {
    description: "a union that doubles with the document's depth",
    schema: twinBranches,
    json: twinData,
    expect: passes,
  },
  {
    description: "a long chain of references",
    schema: chain(5000),
    valid: [1],
    invalid: [0],
    expect: { misjudged: [] },
  },
  {
    description: "a reference loop",
    schema: { properties: { a: { anyOf: [{ type: "string" }, { not: { $ref: "#/properties/a" } }] } } },
    tests: [
      { description: "that is entered", data: { a: 1 }, expect: fails("depth_limit") },
      { description: "that is not", data: { a: "" }, expect: passes },
    ],
  },
];
