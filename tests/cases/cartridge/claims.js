import { descriptor, metric, provenance, refused, sound, unmeasured, warned } from "../../support/cartridges.js";

const gate = { quality_target: { min_accuracy: 0.93, max_latency_ms: 20, max_ece: 0.03 } };
const quality = (changes) => ({ quality: { ...descriptor.quality, ...changes } });
const latency = (figures) => ({ performance: { measured_on: "m", ...figures } });
const flavors = { flavors: [{ id: "same" }, { id: "weak", quality: { ...metric, ece: 0 } }] };

const targets = [
  ["each bound is met exactly", {}, sound],
  ["another name for accuracy", quality({ metric: "intent_accuracy" }), sound],
  ["accuracy beside the metric", quality({ metric: "bleu", accuracy: 0.95 }), sound],
  ["too low an accuracy", quality({ value: 0.92 }), refused("target_missed", "/quality/value", "0.93")],
  ...["top5", "top5_accuracy", "top10", "map50"].map((name) => [
    `${name} is no accuracy`,
    quality({ metric: name }),
    refused("target_not_shown", "/quality", "accuracy"),
  ]),
  ["too high an ECE", quality({ ece: 0.04 }), refused("target_missed", "/quality/ece")],
  ["no ECE", quality({ ece: undefined }), refused("target_not_shown", "/quality", "ece")],
  [
    "a slow tail",
    latency({ latency_p50_ms: 1, latency_p95_ms: 21 }),
    refused("target_missed", "/performance/latency_p95_ms"),
  ],
  ["only a median", latency({ latency_p50_ms: 1 }), warned("median_latency_only", "/performance")],
  ["no latency", latency({}), refused("target_not_shown", "/performance")],
  ["unmeasured", { quality: unmeasured }, refused("unmeasured", "/quality")],
  ["no quality", { quality: undefined }, refused("unmeasured", "/quality")],
  ["an untrue claim", quality({ value: 93 }), refused("ratio_out_of_range", "/quality/value")],
  ["every flavor counts", flavors, refused("target_missed", "/flavors/1/quality/value")],
  ["unless one is chosen", flavors, sound, { flavor: "same" }],
  ["an unknown flavor", flavors, refused("unknown_flavor", "/flavors"), { flavor: "other" }],
];

const evaluation = {
  count: 200,
  accuracy: 0.9,
  macroF1: 0.8,
  ece: 0.05,
  coverageAtRisk: { risk: 0.05, coverage: 0.7 },
};
const options = { dataset: "d", datasetDigest: provenance.dataset_digest, measuredOn: "m" };

export default [
  ...targets.map(([description, changes, expect, options]) => ({
    description,
    descriptor: { ...descriptor, ...changes },
    gate,
    options,
    expect,
  })),
  {
    description: "unmeasured misses even a target of zero",
    descriptor: { ...descriptor, quality: unmeasured },
    gate: { quality_target: { min_accuracy: 0, max_latency_ms: 1e9 } },
    expect: { valid: false },
  },
  { description: "a gate without a target", descriptor, gate: {}, expect: refused("required", "/gate") },
  {
    description: "an evaluation",
    evaluation,
    options,
    tests: [
      {
        description: "becomes quality",
        expect: { $exactly: { ...metric, samples: 200, macro_f1: 0.8, ece: 0.05, coverage_at_risk: 0.7, risk: 0.05 } },
      },
      {
        description: "without confidences has no ECE",
        evaluation: { ...evaluation, ece: null },
        expect: { value: 0.9, ece: { $absent: true } },
      },
      {
        description: "of nothing",
        evaluation: { ...evaluation, count: 0 },
        expect: refused("minimum", "/evaluation/count"),
      },
      {
        description: "needs the data's digest",
        options: { ...options, datasetDigest: undefined },
        expect: refused("required", "/options", "datasetDigest"),
      },
      {
        description: "needs its run",
        options: { ...options, measuredOn: "" },
        expect: refused("blank_provenance", "/quality/measured_on"),
      },
      {
        description: "cannot pose as a wer",
        options: { ...options, metric: "wer" },
        expect: refused("not_an_accuracy", "/options/metric"),
      },
    ],
  },
];
