import assert from "node:assert/strict";
import { test } from "node:test";
import * as library from "json-gatehouse";
import { needsData, readData } from "../../support/data.js";
import { gateFor, PUBLIC_LOGS, readPublicLog, resample, SET_UPS } from "../../support/decision-logs.js";

const near = (actual, expected) => assert.ok(Math.abs(actual - expected) < 1e-12, `${actual} is not ${expected}`);

test("evaluate matches figures that were computed independently", needsData, () => {
  for (const [name, expected] of Object.entries(JSON.parse(readData("cascade", "reference.json")))) {
    const [file, split] = name.split(":");
    const records = readPublicLog(file).filter((record) => split === "all" || record.split === split);
    const definition = gateFor(Object.values(PUBLIC_LOGS).find((log) => log.file === file).labels, 0.9);
    for (const [model, figures] of Object.entries(expected.models)) {
      const report = library.evaluate(definition, records, { model });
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
      const { gate, meanCost } = library.evaluate(definition, records, { model: cascade.second, policy: { tiers } });
      assert.deepEqual([gate.correct, gate.tiers[1].reached], [cascade.correct, cascade.escalated]);
      near(gate.meanCost / meanCost, cascade.cost_vs_second_alone);
    }
  }
});

for (const setUp of SET_UPS) {
  test(`the guarantee holds on ${setUp.data} at ${setUp.minAccuracy}`, needsData, (context) => {
    const { missed, coverage, uncertified } = resample(library, setUp, Number(process.env.GATEHOUSE_RESAMPLES ?? 100));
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
    const policy = library.calibrate(definition, half(0), { tiers: [model] });
    const { ece, calibratedEce } = library.evaluate(definition, half(1), { policy });
    context.diagnostic(`${model}: ${ece.toFixed(3)} to ${calibratedEce.toFixed(3)}`);
    assert.ok(calibratedEce < ece / 3);
  }
});
