import assert from "node:assert/strict";
import { test } from "node:test";
import { compile } from "json-gatehouse/validate";
import { seeded } from "../../support/random.js";

test("a number with any exponent is read as the double that JavaScript reads", () => {
  const { below } = seeded(1);
  for (let exponent = -323; exponent <= 307; exponent++) {
    const numbers = Array.from({ length: 30 }, (_, index) => {
      const fraction = Array.from({ length: index % 18 }, () => below(10)).join("");
      return Number(`${1 + below(9)}.${fraction}e${exponent}`);
    });
    assert.ok(compile({ const: numbers }).isValid(numbers), numbers.join());
  }
});

test("where the last of many digits decides whether a number fits a double, we decide as JavaScript does", () => {
  const overflows = 2n ** 1024n - 2n ** 970n;
  const underflows = 5n ** 1075n;
  const verdicts = [-1n, 0n, 1n]
    .flatMap((step) => [`${overflows + step}`, `-${overflows + step}.0`, `${underflows + step}e-1075`])
    .map((text) => {
      const fits = Number.isFinite(Number(text)) && Number(text) !== 0;
      assert.equal(compile(true).isValidJson(text), fits, text);
      return fits;
    });
  assert.equal(verdicts.filter(Boolean).length, 3);
  const aboveHalfway = "9007199254740993.00000000000000000001";
  assert.ok(compile({ exclusiveMinimum: 2 ** 53, exclusiveMaximum: 2 ** 53 + 2 }).isValidJson(aboveHalfway));
  assert.ok(
    compile({ exclusiveMinimum: -(2 ** 53 + 2), exclusiveMaximum: -(2 ** 53) }).isValidJson(`-${aboveHalfway}`),
  );
});
