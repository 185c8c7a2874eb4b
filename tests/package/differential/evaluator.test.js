// The evaluator runs in four ways: on text or a value, for the verdict or for the errors. They must agree.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Validator } from "@cfworker/json-schema";
import { Validator as Ata } from "ata-validator";
import { compile } from "json-gatehouse/validate";
import { tokensOf, valueAt } from "../../support/pointers.js";
import { DIALECTS, randomSchemas } from "../../support/random-schemas.js";

const SEED = Number(process.env.GATEHOUSE_SEED ?? 1);

const places = ({ errors }) =>
  errors.map(({ code, instanceLocation, keywordLocation, params }) => ({
    code,
    instanceLocation,
    keywordLocation,
    params,
  }));

const leadsSomewhere = (document, pointer) => valueAt(document, tokensOf(pointer)) !== undefined;

for (const dialect of Object.keys(DIALECTS)) {
  test(`text and value, verdict and errors agree on generated ${dialect} schemas`, () => {
    const verdicts = { true: 0, false: 0 };
    for (const { schema, documents } of randomSchemas(dialect, SEED, 1000)) {
      const validator = compile(schema);
      for (const document of documents) {
        const text = JSON.stringify(document);
        const shown = `${text} against ${JSON.stringify(schema)}`;
        const valid = validator.isValidJson(text);
        const [ofText, ofValue] = [validator.validateJson(text), validator.validate(document)];
        verdicts[valid]++;
        const others = [validator.isValid(document), ofText.valid, ofValue.valid, ofText.errors.length === 0];
        assert.deepEqual(others, [valid, valid, valid, valid], shown);
        assert.deepEqual(places(ofValue), places(ofText), shown);
        for (const { instanceLocation } of ofText.errors) assert.ok(leadsSomewhere(document, instanceLocation), shown);
      }
    }
    assert.ok(verdicts.true > 4000 && verdicts.false > 4000, JSON.stringify(verdicts));
  });
}

// valijson, in the native tests, stops at draft-07. Each of these peers has faults, but few that both share.
test("on generated 2020-12 schemas, a verdict that two other validators agree on is ours too", () => {
  let agreed = 0;
  for (const { schema, documents } of randomSchemas("2020-12", SEED + 1, 600)) {
    const ours = compile(schema);
    const [cfworker, ata] = [
      new Validator(structuredClone(schema), "2020-12", false),
      new Ata(structuredClone(schema)),
    ];
    for (const document of documents) {
      const { valid } = cfworker.validate(document);
      if (valid !== ata.isValidObject(document)) continue;
      agreed++;
      assert.equal(ours.isValid(document), valid, `${JSON.stringify(document)} against ${JSON.stringify(schema)}`);
    }
  }
  assert.ok(agreed > 11_000, `${agreed}`);
});
