import assert from "node:assert/strict";
import { test } from "node:test";
import { compile } from "json-gatehouse/validate";
import { seeded } from "../../support/random.js";

// Each decimal exponent has its own entry in the table of powers of five, which the WebAssembly builds at run time.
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
