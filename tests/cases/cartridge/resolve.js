import { blueprint, metric, profile, refused, unmeasured } from "../../support/cartridges.js";

const absent = { $absent: true };
const { performance } = profile.measurements;
const [target] = blueprint.targets;
const template = (changes) => ({ descriptor_template: { ...blueprint.descriptor_template, ...changes } });
const measured = (more) => ({ measurements: { performance, ...more } });
const german = { flavors: ["de"], ...measured({ quality: unmeasured, flavors: { de: { quality: metric } } }) };
const input = { inputs: [{ name: "labels", required: true }] };

/** Description, changes to the blueprint, changes to the profile, and the outcome. */
const cases = [
  [
    "the parts",
    {},
    {},
    {
      spec_version: "0.4",
      id: "ticket-triage-cpu",
      version: "1.0.0",
      target: target.target,
      performance,
      quality: absent,
      flavors: absent,
    },
  ],
  ["the blueprint's spec_version", { spec_version: "0.3" }, {}, { spec_version: "0.3" }],
  ["the target's id", { targets: [{ ...target, cartridge_id: "t" }] }, {}, { id: "t" }],
  [
    "the profile's id",
    { targets: [{ ...target, cartridge_id: "t" }] },
    { cartridge: { id: "p", version: "1.0.0" } },
    { id: "p" },
  ],
  [
    "a target's overrides are merged",
    { targets: [{ ...target, descriptor_overrides: { attributes: { streaming: true, size: 1 } } }] },
    {},
    { attributes: { $exactly: { languages: ["en"], streaming: true, size: 1 } } },
  ],
  ["an unknown target", {}, { target: "gpu" }, refused("unknown_target", "/profile/target", "cpu")],
  ["a target defined twice", { targets: [target, target] }, {}, refused("repeated_target_id", "/blueprint/targets")],
  ["another blueprint's profile", { version: "0.2.0" }, {}, refused("other_blueprint", "/profile/blueprint/version")],
  [
    "no performance",
    { reference_measurements: [{ performance }], ...template({ performance }) },
    { measurements: {} },
    refused("missing_performance", "/profile/measurements/performance"),
  ],
  ["measured quality", {}, measured({ quality: metric }), { quality: { $exactly: metric } }],
  [
    "the blueprint's quality is not copied",
    { reference_measurements: [{ quality: metric }], ...template({ quality: metric }) },
    {},
    { quality: absent },
  ],
  ["a harness in the measurements", {}, measured({ harness: "h" }), { quality: { $exactly: unmeasured } }],
  ["a harness alone as quality", {}, measured({ quality: { harness: "h" } }), { quality: { $exactly: unmeasured } }],
  [
    "a harness in the template",
    template({ quality: { ...metric, harness: "h" } }),
    {},
    { quality: { $exactly: unmeasured } },
  ],
  ["asr without quality", template({ task: "asr" }), {}, refused("asr_needs_quality", "/descriptor/quality")],
  ["asr with a harness", template({ task: "asr" }), measured({ harness: "h" }), { quality: unmeasured }],
  [
    "an untrue measurement",
    {},
    measured({ quality: { ...metric, value: 92 } }),
    refused("ratio_out_of_range", "/descriptor/quality/value"),
  ],
  [
    "misspelt measurements",
    {},
    measured({ qualty: metric }),
    refused("additionalProperties", "/profile/measurements/qualty"),
  ],
  ["the licence covers the sources in use", template({ license: "MIT" }), {}, { license: "MIT AND Apache-2.0" }],
  [
    "and the inputs",
    input,
    { inputs: { labels: { license: "MIT OR ISC" } } },
    { license: "MIT AND Apache-2.0 AND (MIT OR ISC)" },
  ],
  ["a missing input", input, {}, refused("missing_input", "/profile/inputs/labels")],
  ["a source without a licence", { sources: [{ name: "w" }] }, {}, refused("required", "/blueprint/sources/0")],
  [
    "a profile cannot relabel",
    {},
    { descriptor_overrides: { license: "MIT" } },
    refused("resolved_field", "/profile/descriptor_overrides/license"),
  ],
  [
    "a flavor beside a base model",
    {},
    german,
    {
      license: "MIT AND Apache-2.0 AND CC-BY-4.0",
      model: { name: "triage-small" },
      quality: unmeasured,
      flavors: [{ id: "ticket-triage-cpu-de", quality: metric }],
    },
  ],
  ...[template({ model: undefined }), { outputs: [{ role: "weights", flavor: "de" }] }].map((changes) => [
    "a single flavor without a base model",
    changes,
    german,
    {
      model: { name: "triage-small-de" },
      attributes: { $exactly: { languages: ["de"] } },
      quality: { $exactly: metric },
      flavors: absent,
    },
  ]),
  ["an unknown flavor", {}, { flavors: ["fr"] }, refused("unknown_flavor", "/profile/flavors/0")],
];

export default cases.map(([description, recipe, choices, expect]) => ({
  description,
  blueprint: { ...blueprint, ...recipe },
  profile: { ...profile, ...choices },
  expect,
}));
