// A built module, on the runtime that its build chose, answers every call as `compile` does.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { build, buildAll } from "json-gatehouse/build";
import { compile, DefinitionError } from "json-gatehouse/validate";
import { exportsOf } from "../../support/built.js";
import { dataFolder, needsData, readData, readDataLines } from "../../support/data.js";
import { runCases } from "../../support/run-cases.js";
import { casesText } from "../../support/subjects.js";

const runtimesSeen = new Set();

function builtValidator(schema, options) {
  const module = build(schema, options);
  runtimesSeen.add(module.runtime);
  return exportsOf(module).default;
}

/** A validator from a built module, each of whose answers is compared with that of `compile`. */
function twin(schema, options = {}, jsonSchema = []) {
  const compiled = compile(schema, options);
  const { coerce, defaults, removeUndeclared, timeZone, rules, ...ofVerdicts } = options;
  const built = builtValidator(schema, { ...options, rules: undefined, jsonSchema }).with({ rules });
  const verdicts = builtValidator(schema, { ...ofVerdicts, only: "verdict" });
  assert.deepEqual(built.warnings, compiled.warnings);
  const compared =
    (call) =>
    (...args) => {
      const answer = built[call](...args);
      assert.deepEqual(answer, compiled[call](...args));
      if (call in verdicts) assert.equal(verdicts[call](...args), answer);
      return answer;
    };
  const calls = ["isValid", "isValidJson", "validate", "validateJson", "read", "readJson"];
  return { ...built, ...Object.fromEntries(calls.map((call) => [call, compared(call)])) };
}

for (const subject of ["validate", "form"]) {
  test(`the ${subject} cases pass with built modules`, async () => {
    const { default: run } = await import(`../../runners/${subject}.js`);
    // For a target that is not known, a module has another message than `compile`.
    const cases = JSON.parse(casesText(subject)).filter(
      ({ target }) => !target || /^(draft-(07|2020)|openapi)/.test(target),
    );
    const runBuilt = (library, one) =>
      run({ ...library, compile: (schema, options) => twin(schema, options, one.target && [one.target]) }, one);
    const failures = await runCases({ DefinitionError }, runBuilt, cases);
    assert.equal(failures.length, 0, failures.slice(0, 10).join("\n"));
  });
}

test("those cases have met every runtime", () => assert.equal(runtimesSeen.size, 8));

const realSchemas = () => readDataLines("real-schemas.jsonl").map((line) => JSON.parse(line));

test("real schemas give the same verdicts and errors", needsData, (context) => {
  const corpus = readdirSync(join(dataFolder, "corpus")).map((name) => ({
    schema: readData("corpus", name, "schema.json"),
    tests: readDataLines("corpus", name, "instances.jsonl")
      .slice(0, 20)
      .map((text) => ({ data: JSON.parse(text) })),
  }));
  let count = 0;
  for (const { schema, tests } of [...realSchemas(), ...corpus]) {
    const validator = twin(schema);
    for (const { data } of tests) {
      for (const call of ["isValid", "validate", "read"]) validator[call](data);
      validator.isValidJson(JSON.stringify(data));
      validator.validateJson(JSON.stringify(data), { output: "basic" });
      count++;
    }
  }
  context.diagnostic(`${count} documents`);
  assert.ok(count > 1000);
});

test("real schemas give the same answers when one module holds them all", needsData, () => {
  const samples = realSchemas().filter((_, index) => index % 10 === 0);
  const schemas = Object.fromEntries(samples.map(({ schema }, index) => [`s${index}`, schema]));
  const [built, verdicts] = [undefined, "verdict"].map((only) => exportsOf(buildAll(schemas, { only })));
  for (const [index, { schema, tests }] of samples.entries()) {
    for (const { data } of tests) {
      const expected = compile(schema).validate(data);
      assert.deepEqual(built[`s${index}`].validate(data), expected);
      assert.equal(verdicts[`s${index}`].isValid(data), expected.valid);
    }
  }
});
