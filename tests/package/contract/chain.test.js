import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  checkDescriptor,
  checkQualityTarget,
  createReplyGuard,
  datasetDigest,
  evaluate,
  qualityFromEvaluation,
  renderContract,
  resolveDescriptor,
} from "json-gatehouse";
import { blueprint, profile } from "../../support/cartridges.js";

const example = (name) => readFileSync(`schemas/examples/${name}.json`, "utf8");

test("a rendered contract is the prompt of the reply guard's run", async () => {
  const prompt = renderContract(example("refund.contract"));
  const guard = createReplyGuard({
    type: "object",
    required: ["verdict"],
    properties: { verdict: { enum: ["refund", "refuse"] } },
  });
  const seen = [];
  const callModel = (turn) => {
    seen.push(turn.prompt);
    return '{"verdict": "refund"}';
  };
  assert.deepEqual((await guard.run(callModel, { prompt })).value, { verdict: "refund" });
  assert.deepEqual(seen, [prompt]);
});

test("an evaluation becomes a descriptor's quality, which is held against the gate", () => {
  const gate = example("ticket-triage.gate");
  for (const [wrong, meetsTarget] of [
    [3, true],
    [8, false],
  ]) {
    const records = Array.from({ length: 100 }, (_, index) => ({
      truth: "bug",
      models: { small: { label: index < wrong ? "question" : "bug", confidence: 0.95 } },
    }));
    const quality = qualityFromEvaluation(evaluate(gate, records, { model: "small" }), {
      dataset: "d",
      measuredOn: "m",
      records,
    });
    assert.deepEqual([quality.value, quality.dataset_digest], [(100 - wrong) / 100, datasetDigest(records)]);
    const descriptor = resolveDescriptor(blueprint, { ...profile, measurements: { ...profile.measurements, quality } });
    assert.deepEqual(checkDescriptor(descriptor).findings, []);
    assert.equal(checkQualityTarget(descriptor, gate).meetsTarget, meetsTarget);
  }
});
