// Gates and logs for the decision gate's tests and benchmarks.
import { readDataLines } from "./data.js";
import { seeded } from "./random.js";

export const gateFor = (labels, minAccuracy, more = {}) => ({
  gate_id: "test",
  task_family: "classification",
  labels,
  slots: [],
  constraints: [],
  quality_target: { min_accuracy: minAccuracy, max_latency_ms: 1e6 },
  escalation_policy: { allow_abstain: true, targets: ["llm", "human"] },
  ...more,
});

export const LABELS = ["a", "b", "c"];

/**
 * Each model draws a confidence, and is then right with the chance that its `chance` gives.
 * A model is `{ chance(confidence), cost, steps }`; with `steps`, confidences are tied on so many levels.
 */
export function* simulatedLog(seed, count, models) {
  const random = seeded(seed);
  for (let index = 0; index < count; index++) {
    const record = { truth: random.pick(LABELS), models: {} };
    for (const [name, { chance, cost, steps }] of Object.entries(models)) {
      const confidence = steps ? (random.below(steps) + 1) / steps : random.next();
      const others = LABELS.filter((label) => label !== record.truth);
      const label = random.chance(chance(confidence)) ? record.truth : random.pick(others);
      record.models[name] = { label, confidence, cost };
    }
    yield record;
  }
}

export const TWO_MODELS = {
  small: { chance: (confidence) => 0.5 + 0.49 * confidence, cost: 1 },
  large: { chance: (confidence) => 0.75 + 0.24 * confidence, cost: 10 },
};

export const PUBLIC_LOGS = {
  ferplus: { file: "ferplus_4api", labels: [..."0123456"] },
  mmlu: { file: "mmlu_9llm", labels: [..."ABCD"] },
};

export const readPublicLog = (file) => readDataLines("cascade", `${file}.jsonl`).map((line) => JSON.parse(line));

/** Calibrates on resamples of half the log's size, drawn with replacement, and judges each policy on the whole log. */
export function resample({ calibrate, evaluate }, { data, tiers, minAccuracy }, times, seed = 1) {
  const records = readPublicLog(PUBLIC_LOGS[data].file);
  const definition = gateFor(PUBLIC_LOGS[data].labels, minAccuracy);
  const random = seeded(seed);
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
export const SET_UPS = [
  { data: "ferplus", tiers: ["github_cnn", "microsoft"], minAccuracy: 0.9, baseline: 0.8 },
  { data: "ferplus", tiers: ["github_cnn", "microsoft"], minAccuracy: 0.95, baseline: 0.15 },
  { data: "mmlu", tiers: ["gpt-4o-mini", "llama3.1-405b"], minAccuracy: 0.9, baseline: 0.78 },
  { data: "mmlu", tiers: ["gpt-4o-mini", "llama3.1-405b"], minAccuracy: 0.95, baseline: 0.59 },
];
