import assert from "node:assert/strict";
import { test } from "node:test";
import canonicalize from "canonicalize";
import { datasetDigest } from "json-gatehouse";
import { sha256 } from "../../support/digests.js";
import { seeded } from "../../support/random.js";
import { randomJson } from "../../support/random-json.js";

test("a file's digest is that of its bytes, at any size", () => {
  for (const size of [0, 1, 2 ** 17, 2 ** 17 + 1, 1_000_003]) {
    const bytes = Uint8Array.from({ length: size }, (_, index) => index * 31);
    assert.equal(datasetDigest(bytes), sha256(bytes));
  }
  assert.equal(datasetDigest("é\r\n"), sha256("é\r\n"));
});

test("records are digested as one canonical array", () => {
  const random = seeded(7);
  for (const length of [0, 1, 64, 65, 1000]) {
    const records = Array.from({ length }, () => randomJson(random));
    assert.equal(datasetDigest(records), sha256(canonicalize(records)));
  }
  assert.throws(() => datasetDigest([...Array(70).fill(1), { confidence: Number.NaN }]), /\/records\/70\/confidence/);
});
