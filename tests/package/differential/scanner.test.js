import assert from "node:assert/strict";
import { test } from "node:test";
import { compile } from "json-gatehouse/validate";
import { visit } from "jsonc-parser";
import { randomTexts } from "../../support/random-texts.js";

const decoder = new TextDecoder("utf-8", { fatal: true });

function parsed(bytes) {
  try {
    const text = decoder.decode(bytes);
    return { text, value: JSON.parse(text) };
  } catch {
    return undefined;
  }
}

/** What JSON.parse lets pass and we refuse, and whether a double holds each number exactly as written. */
function inspect(text) {
  const found = { refusals: new Set(), isExact: true };
  const open = [];
  visit(text, {
    onObjectBegin: () => void open.push(new Set()),
    onObjectEnd: () => void open.pop(),
    onObjectProperty: (key) => void (open.at(-1).has(key) ? found.refusals.add("duplicate_key") : open.at(-1).add(key)),
    onLiteralValue(value, offset, length) {
      if (typeof value !== "number") return;
      const digits = text.substr(offset, length).replace(/e.*|\D/gi, "");
      if (!Number.isFinite(value) || (value === 0 && /[1-9]/.test(digits))) found.refusals.add("number_out_of_range");
      if (digits.length > 15 || (value !== 0 && Math.abs(value) < 1e-307)) found.isExact = false;
    },
  });
  return found;
}

test("the scanner agrees with JSON.parse on generated and damaged texts", () => {
  const anything = compile(true);
  const seen = { malformed: 0, refused: 0, compared: 0 };
  for (const bytes of randomTexts(1, 30_000)) {
    const shown = `${bytes} (${bytes.toString("hex")})`;
    const { valid, errors } = anything.validateJson(bytes);
    assert.equal(anything.isValidJson(bytes), valid, shown);
    const theirs = parsed(bytes);
    if (!theirs) {
      seen.malformed++;
      assert.equal(valid, false, shown);
      continue;
    }
    const { refusals, isExact } = inspect(theirs.text);
    assert.ok(refusals.size > 0 ? refusals.has(errors[0]?.code) : valid, shown);
    if (!valid) {
      seen.refused++;
    } else if (isExact) {
      seen.compared++;
      assert.ok(compile({ const: theirs.value }).isValidJson(bytes), shown);
      assert.ok(compile(`{"const":${theirs.text}}`).isValid(theirs.value), shown);
    }
  }
  assert.ok(seen.malformed > 5000 && seen.refused > 100 && seen.compared > 5000, JSON.stringify(seen));
});
