// Logs from models whose true accuracy is known at every threshold, so that a miss is a fact and no estimate.
import assert from "node:assert/strict";
import { test } from "node:test";
import { calibrate, createDecisionGate, evaluate } from "json-gatehouse";
import { gateFor, LABELS, simulatedLog, TWO_MODELS } from "../../support/decision-logs.js";
import { seeded } from "../../support/random.js";

const TARGET = 0.9;
const ROUNDS = 300;
const definition = gateFor(LABELS, TARGET);

/** Sums over every truth, label and level of confidence. Given the truth, the models are independent. */
function trueFigures(policy, models) {
  let accepted = 0;
  let correct = 0;
  for (const truth of LABELS) {
    let reaching = 1 / LABELS.length;
    for (const tier of policy.tiers) {
      const { chance, steps } = models[tier.name];
      let taken = 0;
      for (const label of LABELS) {
        const threshold = (tier.label_thresholds ? tier.label_thresholds[label] : tier.threshold) ?? 2;
        for (let step = 1; step <= steps; step++) {
          if (step / steps < threshold) continue;
          const right = chance(step / steps);
          const mass = (reaching * (label === truth ? right : (1 - right) / 2)) / steps;
          taken += mass;
          if (label === truth) correct += mass;
        }
      }
      accepted += taken;
      reaching -= taken;
    }
  }
  return { coverage: accepted, accuracy: correct / accepted };
}

const model = (chance, steps = 1000, cost = 1) => ({ chance, steps, cost });
const worlds = {
  "one model": [0.2, { small: model((confidence) => 0.6 + 0.39 * confidence) }],
  "two models": [0.4, { small: model(TWO_MODELS.small.chance), large: model(TWO_MODELS.large.chance, 1000, 10) }],
  "five tied confidences": [0.15, { small: model((confidence) => 0.6 + 0.38 * confidence, 5) }],
  "a model that is just short everywhere": [0, { small: model(() => TARGET - 0.001) }],
  "a model that is worst when surest": [0, { small: model((confidence) => (confidence > 0.9 ? 0.8 : 0.905)) }],
};

for (const [name, [leastCoverage, models]] of Object.entries(worlds)) {
  test(`at most one policy in twenty misses its target: ${name}`, (context) => {
    let missed = 0;
    let coverage = 0;
    for (let seed = 0; seed < ROUNDS; seed++) {
      const log = simulatedLog(seed * 7919, 2000, models);
      const figures = trueFigures(calibrate(definition, log, { tiers: Object.keys(models) }), models);
      if (figures.accuracy < TARGET) missed++;
      coverage += figures.coverage / ROUNDS;
    }
    context.diagnostic(`missed ${missed} of ${ROUNDS}, coverage ${coverage.toFixed(3)}`);
    assert.ok(missed <= 0.05 * ROUNDS);
    assert.ok(coverage >= leastCoverage);
  });
}

const records = [...simulatedLog(5, 3000, TWO_MODELS)];
const options = { tiers: ["small", "large"] };

test("the order of the records changes nothing", () => {
  const policy = calibrate(definition, records, options);
  assert.ok(policy.certificate.certified);
  const isRight = ({ truth, models }) => Number(truth === models.small.label);
  for (const other of [
    records.toSorted((left, right) => left.truth.localeCompare(right.truth)),
    records.toSorted((left, right) => isRight(left) - isRight(right)),
    seeded(1).shuffled(records),
  ]) {
    assert.deepEqual(calibrate(definition, other, options), policy);
  }
});

test("a gate made from the stored policy accepts what evaluate says it does", () => {
  const policy = JSON.stringify(calibrate(definition, records, options));
  const gate = createDecisionGate(definition, policy);
  const tally = { accepted: 0, correct: 0 };
  for (const { truth, models } of records) {
    let decision = { nextTier: "small" };
    while (decision.nextTier in models) decision = gate.decide(models[decision.nextTier], { tier: decision.nextTier });
    if (decision.outcome === "accept") tally.accepted++;
    if (decision.label === truth) tally.correct++;
  }
  const { accepted, correct, coverage } = evaluate(definition, records, { policy }).gate;
  assert.deepEqual(tally, { accepted, correct });
  assert.ok(Math.abs(coverage - JSON.parse(policy).certificate.expected_coverage) < 0.03);
});

test("the number of records that it asks for is usually enough", () => {
  const models = { small: model(() => 0.95, 1) };
  const outcomes = [];
  for (let seed = 0; seed < 100; seed++) {
    const needed = calibrate(definition, simulatedLog(seed, 80, models)).certificate.records_needed;
    if (needed) outcomes.push(calibrate(definition, simulatedLog(seed + 1000, needed, models)).certificate.certified);
  }
  assert.ok(outcomes.length > 30 && outcomes.filter(Boolean).length > 0.6 * outcomes.length);
});

test("a label that is often wrong gets a threshold of its own", () => {
  const log = [...simulatedLog(1, 1500, { small: model(() => 0.99) })].map((record, index) =>
    record.models.small.label === "c" && index % 2 ? { ...record, truth: "a" } : record,
  );
  const { a, b, c } = calibrate(gateFor(LABELS, 0.97), log).tiers[0].label_thresholds;
  assert.ok(a < 0.1 && b < 0.1 && (c ?? 1) > 0.8);
});

test("a large log comes close to the cheapest policy, though confidences say nothing", () => {
  const models = { small: model(() => 0.85), large: model(() => 0.97, 1000, 10) };
  const { certificate } = calibrate(definition, simulatedLog(1, 50_000, models), options);
  // At best the small model answers 7 requests in 12, for a cost of 1 + 10 * 5 / 12.
  assert.ok(certificate.expected_cost > 5 && certificate.expected_cost < 6, `${certificate.expected_cost}`);
});
