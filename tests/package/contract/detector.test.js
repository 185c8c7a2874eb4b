import assert from "node:assert/strict";
import { test } from "node:test";
import { checkContract } from "json-gatehouse";
import { labelledContracts, measureDetector } from "../../support/labelled-contracts.js";

// The detector was revised from the first three sets. Only the fourth says how it does on text that is new to it.
for (const name of ["first", "second", "third", "fourth"]) {
  test(`on the ${name} labelled set, no clean contract is denied and 80% of the polluted ones are flagged`, (context) => {
    const rows = labelledContracts(name);
    for (const language of ["en", "ja"]) {
      context.diagnostic(
        `${language}: ${JSON.stringify(
          measureDetector(
            checkContract,
            rows.filter((row) => row.language === language),
          ),
        )}`,
      );
    }
    const measured = measureDetector(checkContract, rows);
    context.diagnostic(JSON.stringify(measured));
    assert.equal(measured.cleanDenied, 0);
    assert.ok(measured.recall >= 0.8);
  });
}
