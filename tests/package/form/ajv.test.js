// Each test runs the same code on Ajv itself and on the adapter.
import assert from "node:assert/strict";
import { test } from "node:test";
import RealAjv from "ajv";
import Ajv from "json-gatehouse/ajv";

function same(name, options, use) {
  test(name, async () =>
    assert.deepEqual(await use(new Ajv(options)), await use(new RealAjv({ strict: false, ...options }))),
  );
}

const wordless = (errors) =>
  errors
    ?.map(({ message, ...rest }) => rest)
    .sort((a, b) => (a.schemaPath + a.instancePath).localeCompare(b.schemaPath + b.instancePath));

same("errors have Ajv's fields", { allErrors: true, verbose: true }, (ajv) => {
  const validate = ajv.compile({
    definitions: { small: { maximum: 3 } },
    properties: {
      a: { type: "string" },
      b: { $ref: "#/definitions/small" },
      c: { items: { enum: [1, 2] }, maxItems: 1 },
      d: { pattern: "^x", minLength: 3 },
      e: { const: 1, multipleOf: 2 },
      f: { type: "string", nullable: true },
    },
    required: ["name"],
    additionalProperties: false,
  });
  return [
    validate({ a: 1, b: 4, c: [1, 3], d: "y", e: 3, f: null, unknown: 1 }),
    wordless(validate.errors),
    validate(1),
    validate.errors,
  ];
});

same("one error by default, and errorsText", {}, (ajv) => [
  ajv.validate({ required: ["a", "b"] }, {}),
  ajv.errors,
  ajv.errorsText(),
]);

same("data changes in place", { coerceTypes: "array", useDefaults: true, removeAdditional: true }, (ajv) => {
  const data = { n: "1", list: "2", inner: { text: 3, extra: 1 } };
  const { inner } = data;
  const properties = {
    n: { type: "integer" },
    list: { type: "array", items: { type: "number" } },
    inner: { properties: { text: { type: "string" } }, additionalProperties: false },
    page: { default: 1 },
  };
  return [ajv.validate({ properties }, data), data, data.inner === inner];
});

same("schemas by key and $id", {}, (ajv) => {
  ajv.addSchema({ $id: "user", properties: { id: { type: "integer" } } }).addSchema({ type: "string" }, "text");
  const validate = ajv.compile({ properties: { user: { $ref: "user#" }, note: { $ref: "text" } } });
  return [
    [{ user: { id: 1 }, note: "" }, { user: { id: "" } }, { note: 1 }].map((data) => validate(data)),
    ajv.getSchema("user#/properties/id")("x"),
    ajv.getSchema("nobody"),
    ajv.validate("text", 1),
    ajv.removeSchema("text").getSchema("text"),
    [{ type: "text" }, { type: "string" }].map((schema) => ajv.validateSchema(schema)),
  ];
});

const remote = { "https://example.com/a": { items: { $ref: "b" } }, "https://example.com/b": { type: "integer" } };

same("compileAsync", { loadSchema: async (uri) => remote[uri] }, async (ajv) => {
  const validate = await ajv.compileAsync({ $id: "https://example.com/root", allOf: [{ $ref: "a" }] });
  return [validate([1]), validate(["1"])];
});

same("formats and function keywords", { allErrors: true }, (ajv) => {
  function even(_, data) {
    even.errors = [{ keyword: "even", message: `${data} is odd`, params: {} }];
    return data % 2 === 0;
  }
  ajv
    .addFormat("upper", /^[A-Z]+$/)
    .addFormat("short", { validate: (text) => text.length < 3 })
    .addFormat("any", true);
  ajv.addKeyword("note").addKeyword({ keyword: "even", type: "number", validate: even });
  ajv.addKeyword({ keyword: "above", type: "number", compile: (least) => (data) => data > least });
  ajv.addKeyword({ keyword: "range", macro: ([minimum, maximum]) => ({ minimum, maximum }) });
  const schemas = [
    { format: "upper" },
    { format: "short" },
    { format: "any" },
    { even: true },
    { above: 2 },
    { range: [2, 3] },
  ];
  const verdicts = schemas.map((schema) => ["ABC", "a", 1, 4].map((data) => ajv.validate({ items: schema }, [data])));
  return [verdicts, ajv.validate({ items: { even: true } }, [2, 3]), ajv.errorsText()];
});

test("what is not supported throws by name", () => {
  assert.throws(() => new Ajv({ $data: true, allErors: true }), /\$data.*\n.*allErors/);
  assert.throws(() => new Ajv({ removeAdditional: "failing" }), /removeAdditional/);
  assert.throws(() => new Ajv().addKeyword({ keyword: "k", code() {} }), /k has code/);
  assert.throws(() => new Ajv().compile({ $async: true }), /\$async/);
});
