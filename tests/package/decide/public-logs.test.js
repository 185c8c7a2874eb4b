import assert from "node:assert/strict";
import { test } from "node:test";
import { calibrate, evaluate } from "json-gatehouse";
import { needsData, readData, readDataLines } from "../../support/data.js";
import { gateFor } from "../../support/decision-logs.js";
import { seeded } from "../../support/random.js";

const PUBLIC_LOGS = {
  ferplus: { file: "ferplus_4api", labels: [..."0123456"] },
  mmlu: { file: "mmlu_9llm", labels: [..."ABCD"] },
};

const readPublicLog = (file) => readDataLines("cascade", `${file}.jsonl`).map((line) => JSON.parse(line));

/** Calibrates on resamples of half the log's size, drawn with replacement, and judges each policy on the whole log. */
function resample({ data, tiers, minAccuracy }, times) {
  const records = readPublicLog(PUBLIC_LOGS[data].file);
  const definition = gateFor(PUBLIC_LOGS[data].labels, minAccuracy);
  const random = seeded(1);
  const totals = { missed: 0, coverage: 0, uncertified: 0 };
  for (let round = 0; round < times; round++) {
    const sample = Array.from({ length: records.length >> 1 }, () => random.pick(records));
    const policy = calibrate(definition, sample, { tiers, confidence: 0.95, fallbackCost: 0.01 });
    const { gate } = evaluate(definition, records, { policy });
    if (gate.accepted > 0 && gate.accuracy < minAccuracy) totals.missed++;
    if (!policy.certificate.certified) totals.uncertified++;
    totals.coverage += gate.coverage;
  }
  return Object.fromEntries(Object.entries(totals).map(([name, total]) => [name, total / times]));
}

/** `baseline` is the coverage of the better of two other bounded methods. */
const SET_UPS = [
  { data: "ferplus", tiers: ["github_cnn", "microsoft"], minAccuracy: 0.9, baseline: 0.8 },
  { data: "ferplus", tiers: ["github_cnn", "microsoft"], minAccuracy: 0.95, baseline: 0.15 },
  { data: "mmlu", tiers: ["gpt-4o-mini", "llama3.1-405b"], minAccuracy: 0.9, baseline: 0.78 },
  { data: "mmlu", tiers: ["gpt-4o-mini", "llama3.1-405b"], minAccuracy: 0.95, baseline: 0.59 },
];

const near = (actual, expected) => assert.ok(Math.abs(actual - expected) < 1e-12, `${actual} is not ${expected}`);

test("evaluate matches figures that were computed independently", needsData, () => {
  for (const [name, expected] of Object.entries(JSON.parse(readData("cascade", "reference.json")))) {
    const [file, split] = name.split(":");
    const records = readPublicLog(file).filter((record) => split === "all" || record.split === split);
    const definition = gateFor(Object.values(PUBLIC_LOGS).find((log) => log.file === file).labels, 0.9);
    for (const [model, figures] of Object.entries(expected.models)) {
      const report = evaluate(definition, records, { model });
      assert.deepEqual(
        [report.count, report.correct, report.offLabel],
        [expected.n, figures.correct, figures.off_label],
      );
      near(report.accuracy, figures.accuracy);
      near(report.ece, figures.ece15_right_closed);
      near(report.meanCost, figures.mean_cost);
      assert.equal(report.latencyMs?.p50, figures.median_latency_ms);
    }
    for (const cascade of expected.fixed_threshold_cascades) {
      const tiers = [
        { name: cascade.first, threshold: cascade.accept_if_confidence_ge },
        { name: cascade.second, threshold: 0 },
      ];
      const { gate, meanCost } = evaluate(definition, records, { model: cascade.second, policy: { tiers } });
      assert.deepEqual([gate.correct, gate.tiers[1].reached], [cascade.correct, cascade.escalated]);
      near(gate.meanCost / meanCost, cascade.cost_vs_second_alone);
    }
  }
});

for (const setUp of SET_UPS) {
  test(`the guarantee holds on ${setUp.data} at ${setUp.minAccuracy}`, needsData, (context) => {
    const { missed, coverage, uncertified } = resample(setUp, Number(process.env.GATEHOUSE_RESAMPLES ?? 100));
    context.diagnostic(`missed ${missed}, coverage ${coverage.toFixed(3)}, nothing certified ${uncertified}`);
    assert.ok(missed <= 0.05);
    assert.ok(coverage >= setUp.baseline - 0.02);
  });
}

test("a calibration lowers the error on records that it has not seen", needsData, (context) => {
  for (const [data, model] of [
    ["ferplus", "github_cnn"],
    ["mmlu", "gpt-4o-mini"],
  ]) {
    const records = readPublicLog(PUBLIC_LOGS[data].file);
    const half = (parity) => records.filter((_, index) => index % 2 === parity);
    const definition = gateFor(PUBLIC_LOGS[data].labels, 0.85);
    const policy = calibrate(definition, half(0), { tiers: [model] });
    const { ece, calibratedEce } = evaluate(definition, half(1), { policy });
    context.diagnostic(`${model}: ${ece.toFixed(3)} to ${calibratedEce.toFixed(3)}`);
    assert.ok(calibratedEce < ece / 3);
  }
});
