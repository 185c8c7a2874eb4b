import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { build, buildAll, DefinitionError } from "json-gatehouse/build";
import { lateSchema } from "json-gatehouse/late";
import { de } from "json-gatehouse/locales/de";
import { compile } from "json-gatehouse/validate";
import { isQuick } from "../../../tools/build/cmake.js";
import { exportsOf, SIGN_UP } from "../../support/built.js";

const ownBinaries = { skip: isQuick() && "a quick build has one large binary" };
const built = (schema, options) => exportsOf(build(schema, options)).default;
const refusal = (pattern) => (error) => error instanceof DefinitionError && pattern.test(error.message);

test("a module imports the least runtime that its schema needs", () => {
  for (const [schema, tier] of [
    [SIGN_UP, "tiny"],
    [{ format: "date-time" }, "tiny"],
    [{ items: { $ref: "#" }, allOf: [{ multipleOf: 2 }] }, "tiny"],
    [{ properties: { a: { oneOf: [{ minimum: 3 }, { maximum: 5 }] } } }, "small"],
    [{ items: { not: { const: 1 } } }, "small"],
    [{ patternProperties: { "^x-": false } }, "small"],
    [{ dependentRequired: { a: ["b"] } }, "small"],
    [{ unevaluatedProperties: false }, "small"],
    [{ pattern: "^(a|bc)+$" }, "medium"],
    [{ format: "uri" }, "medium"],
    [{ pattern: "^\\p{L}+$" }, "tiny"],
    [{ pattern: "(.)\\1" }, "large"],
    [{ format: "hostname" }, "large"],
    [{ $defs: { unused: { format: "hostname" } } }, "tiny"],
  ]) {
    assert.equal(build(schema).runtime, `json-gatehouse/runtime-${tier}`);
    assert.equal(build(schema, { only: "verdict" }).runtime, `json-gatehouse/runtime-${tier}-verdict`);
  }
  assert.deepEqual(Object.keys(built(SIGN_UP, { only: "verdict" })), ["isValid", "isValidJson", "with"]);
});

test("a runtime refuses an image that needs more than it has", ownBinaries, () => {
  const { code, runtime } = build({ not: { const: 1 } });
  const tiny = "json-gatehouse/runtime-tiny";
  assert.throws(() => exportsOf({ code: code.replace(runtime, tiny), runtime: tiny }), refusal(/a larger runtime/));
});

test("it has every call of compile's result", () => {
  const validator = built(SIGN_UP);
  for (const call of [...Object.keys(compile(SIGN_UP)), "warnings"]) assert.ok(call in validator, call);
  const { value } = validator["~standard"].validate(new URLSearchParams("email=a@b.example&handle=ada&age=30"));
  assert.deepEqual(value, { email: "a@b.example", handle: "ada", age: 30 });
  assert.throws(() => validator["~standard"].jsonSchema.input({ target: "draft-07" }), /--json-schema draft-07/);
});

test("the same input gives the same text, which is ASCII whatever the schema holds", () => {
  const hostile = '"\\</script>*/\u2028\x001é😀\ud800`\\u0041';
  const schema = { description: hostile, properties: { [hostile]: { const: hostile, title: hostile } }, tpye: hostile };
  const { code, types } = build(schema);
  compile(SIGN_UP).isValid({});
  assert.deepEqual([code, types], [build(schema).code, build(schema).types]);
  assert.match(code, /^[\n -;=-~]*$/);
  for (const value of [hostile, "other"])
    assert.deepEqual(built(schema).read({ [hostile]: value }), compile(schema).read({ [hostile]: value }));
});

test("a damaged image, or that of another version, is refused when the module is loaded", () => {
  const module = build(SIGN_UP);
  const changed = (from, to) => () => exportsOf({ ...module, code: module.code.replace(from, to) });
  assert.throws(changed("company", "compony"), refusal(/damaged; run gatehouse build again/));
  assert.throws(changed(/load\(".*"/, 'load("\u20ac"'), refusal(/damaged/));
  assert.throws(changed(/\d\.(\d+\.\d+)/, "9.$1"), refusal(/built by version 9\..*run gatehouse build again/));
  assert.equal(exportsOf(module).default.isValid({ email: "a@b.example", handle: "ada" }), true);
});

test("an image of this version has the bytes that it always had", () => {
  const union = { oneOf: [{ not: { const: 1 } }, { contains: { multipleOf: 2 } }], unevaluatedItems: false };
  const { code } = build({ allOf: [SIGN_UP, union], dependentRequired: { a: ["b"] } });
  const [, layout, bytes] = /\d\+(\d+)(.*)/.exec(code);
  assert.deepEqual(
    [layout, createHash("sha256").update(bytes).digest("hex").slice(0, 16)],
    ["2", "928c97cef7adcb2d"],
    "If the layout has changed, raise its number in core/schema/image/envelope.cpp",
  );
});

test("functions are named while building, and given to with()", () => {
  const schema = { properties: { a: { format: "even" }, b: { atMost: 3 }, c: { format: "lower" } } };
  const names = { formats: { even: true, lower: "^[a-z]+$", spare: true }, keywords: { atMost: true } };
  const functions = {
    formats: { even: (text) => text.length % 2 === 0 },
    keywords: { atMost: (value, _, most) => value <= most || "too much" },
  };
  for (const only of [undefined, "verdict"]) {
    const bare = built(schema, { ...names, only });
    assert.throws(() => bare.isValid({}), /TypeError.*formats\.even/);
    assert.throws(() => bare.with({ formats: functions.formats }), /TypeError.*keywords\.atMost/);
    assert.throws(
      () => bare.with({ ...functions, formats: { ...functions.formats, email: () => false } }),
      /formats\.email/,
    );
    assert.throws(() => bare.with({ ...functions, coerce: true }), /TypeError.*coerce/);
    const values = [{ a: "ab", b: 3, c: "x" }, { a: "abc" }, { b: 4 }, { c: "X" }];
    assert.deepEqual(values.map(bare.with(functions).isValid), [true, false, false, false]);
  }
  assert.equal(built(schema, names).with(functions).validate({ b: 4 }).errors[0].message, "too much");
  assert.throws(() => built(true, { only: "verdict" }).with({ rules: [] }), /TypeError.*rules/);
});

test("rules are given to with(), and speak the build's language", async () => {
  const rules = [{ path: ["handle"], check: async ({ handle }) => handle !== "ada" }];
  const value = { email: "a", handle: "ada" };
  assert.deepEqual(
    await built(SIGN_UP, { messages: de }).with({ rules }).readAsync(value),
    await compile(SIGN_UP, { messages: de, rules }).readAsync(value),
  );
  assert.throws(() => build(SIGN_UP, { rules }), refusal(/with\(\)/));
});

test("several schemas store once what they share, and each needs only its own functions", () => {
  const schemas = { "part.json": { properties: { sharedName: { type: "string" } } } };
  const module = buildAll(
    { one: { items: { $ref: "part.json" } }, class: { $ref: "part.json", odd: true } },
    { schemas, only: "verdict", keywords: { odd: true } },
  );
  assert.equal(module.code.match(/sharedName/g).length, 1);
  const exported = exportsOf(module);
  assert.deepEqual([[{ sharedName: "a" }], [{ sharedName: 1 }]].map(exported.one.isValid), [true, false]);
  assert.equal(exported.class.with({ keywords: { odd: () => true } }).isValid({ sharedName: 1 }), false);
});

test("wrong arguments are refused with their cause", () => {
  assert.throws(() => build({ type: "strnig" }), refusal(/^\/type/));
  assert.throws(() => buildAll({ good: true, bad: { type: "strnig" } }), refusal(/^In bad: \/type/));
  assert.throws(() => build(true, { only: "errors" }), refusal(/only must be/));
  assert.throws(() => build(true, { only: "verdict", defaults: true }), refusal(/defaults has no effect/));
  assert.throws(() => build(true, { coerse: true }), refusal(/no option "coerse"/));
  assert.throws(() => buildAll({ "a-b": true }), TypeError);
  assert.throws(() => buildAll({}), TypeError);
});

test("a late schema loads once, fails closed, and tries again", async () => {
  const thrown = [];
  let loads = 0;
  const load = async () => (++loads === 1 ? Promise.reject("offline") : { default: built(SIGN_UP) });
  const { validate } = lateSchema(load, { onLoadError: (error) => thrown.push(error) })["~standard"];
  const value = { email: "a@b.example", handle: "ada" };
  assert.equal(loads, 0);
  const { issues } = await validate(value);
  assert.deepEqual(
    issues.map(({ code, path }) => `${code} ${path}`),
    ["load_failed email", "load_failed handle"],
  );
  assert.deepEqual(await Promise.all([validate(value), validate(value)]), [{ value }, { value }]);
  assert.equal(validate({}).issues.length, 2);
  assert.deepEqual([loads, thrown], [2, ["offline"]]);
});

test("a format with flags is refused at once", () => {
  assert.throws(() => build({ format: "sku" }, { formats: { sku: /^[a-z]+$/i } }), refusal(/formats.sku has flags/));
  assert.equal(built({ format: "sku" }, { formats: { sku: "(?i:^[a-z]+$)" } }).isValid("Ab"), true);
});
