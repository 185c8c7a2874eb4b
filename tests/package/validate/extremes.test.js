// Inputs that stall or crash other validators. tests/bench/extremes.bench.js times them.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { compile } from "json-gatehouse/validate";
import { EXTREMES } from "../../support/extremes.js";

const MEBIBYTE = 2 ** 20;
const codeOf = (result) => result.errors[0]?.code;

for (const [name, { schema, value, code }] of Object.entries(EXTREMES)) {
  test(name, () => {
    const validator = compile(schema);
    const input = value();
    assert.equal(codeOf(validator.validate(input)), code);
    assert.equal(codeOf(validator.validateJson(JSON.stringify(input))), code);
  });
}

test("a million open brackets", () => {
  assert.equal(codeOf(compile(true).validateJson("[".repeat(1e6))), "depth_limit");
  assert.throws(() => compile('{"not":'.repeat(1e6)), /nested deeper/);
});

test("the default sizes, at the limit and one past it", () => {
  const padded = (size) => Buffer.alloc(size, " ").fill("true", 0, 4);
  assert.equal(compile(true).isValidJson(padded(64 * MEBIBYTE)), true);
  assert.equal(codeOf(compile(true).validateJson(padded(64 * MEBIBYTE + 1))), "size_limit");
  assert.equal(compile(padded(16 * MEBIBYTE)).isValid(1), true);
  assert.throws(() => compile(padded(16 * MEBIBYTE + 1)), /larger than the limit/);
});

test("the default number of errors, at the limit and one past it", () => {
  const { validate } = compile({ items: false, prefixItems: Array(101).fill(false) });
  assert.deepEqual(
    [99, 100, 101].map((count) => validate(Array(count).fill(0)).errors.length),
    [99, 100, 100],
  );
});

test("the work and memory limits have one edge each", () => {
  const text = JSON.stringify(Array.from({ length: 500 }, (_, index) => index));
  for (const [limit, code] of [
    ["work", "work_limit"],
    ["memoryBytes", "memory_limit"],
  ]) {
    const resultAt = (amount) => compile({ items: { minimum: 0 } }, { limits: { [limit]: amount } }).validateJson(text);
    let [refused, enough] = [1, 1e6];
    while (enough - refused > 1) {
      const middle = (refused + enough) >> 1;
      if (resultAt(middle).valid) enough = middle;
      else refused = middle;
    }
    assert.equal(resultAt(enough).valid, true);
    assert.equal(codeOf(resultAt(enough - 1)), code);
  }
});

test("the deepest setting works, or is refused, but never throws", () => {
  const schema = { anyOf: [{ items: { $ref: "#" }, unevaluatedItems: false }, { maxItems: 0 }], type: "array" };
  const validator = compile(schema, { limits: { depth: 2500 } });
  const nested = (levels, core) => "[".repeat(levels) + core + "]".repeat(levels);
  assert.equal(validator.isValidJson(nested(1000, "")), true);
  assert.ok([undefined, "depth_limit"].includes(codeOf(validator.validateJson(nested(2500, "")))));
  assert.equal(validator.validateJson(nested(2500, "1")).valid, false);
  assert.equal(validator.isValidJson("[]"), true);
});

for (const [entry, flag, schema] of [
  ["validate", "--no-liftoff", { anyOf: [{ type: "integer" }, { type: "array", items: { $ref: "#" } }] }],
  ["js", "--no-opt", { type: "array", items: { $ref: "#" } }],
]) {
  test(`errors at the default depth fit the stack in ${entry} with ${flag}`, {
    skip: process.env.GATEHOUSE_QUICK && "needs the optimised build",
  }, () => {
    const script = `
      import { compile } from "json-gatehouse/${entry}";
      const { errors } = compile(${JSON.stringify(schema)}).validateJson("[".repeat(1000) + "null" + "]".repeat(1000));
      console.log(errors[0].code);`;
    const printed = execFileSync(process.execPath, [flag, "--input-type=module", "-e", script], { encoding: "utf8" });
    assert.equal(printed.trim(), "type");
  });
}

test("20,000 dropped validators stay under 250 MB, and a kept one still works", () => {
  const script = `
    import { compile } from "json-gatehouse/validate";
    const kept = compile({ $ref: "n" }, { schemas: { n: { properties: { a: { type: "number" } } } } });
    const before = kept.validate({ a: "" });
    for (let count = 0; count < 20000; count++) {
      const names = Array.from({ length: 40 }, (_, index) => \`field_\${count}_\${index}\`);
      const properties = Object.fromEntries(names.map((name) => [name, { type: "string", maxLength: count }]));
      if (compile({ type: "object", properties, required: names }).validate({}).valid) throw new Error("Wrong");
    }
    console.log(JSON.stringify([process.resourceUsage().maxRSS * 1024, before, kept.validate({ a: "" })]));`;
  const [bytes, before, after] = JSON.parse(execFileSync(process.execPath, ["--input-type=module", "-e", script]));
  assert.ok(bytes < 250e6, `${bytes} bytes`);
  assert.equal(before.valid, false);
  assert.deepEqual(after, before);
});
