// Documents and expectations for the tests of cartridge descriptors.
import { example } from "./examples.js";

export const descriptor = example("ticket-triage.descriptor.json");
export const blueprint = example("ticket-triage.blueprint.json");
export const profile = example("ticket-triage.profile.json");

export const provenance = { dataset: "d", dataset_digest: descriptor.quality.dataset_digest, measured_on: "m" };
export const wer = { wer: 0.1, ...provenance };
export const metric = { metric: "top1", value: 0.9, ...provenance };
export const unmeasured = { unmeasured: true, harness: "h" };

export const sound = { valid: true, findings: [] };
export const refused = (code, location, words = "") => ({
  valid: false,
  findings: {
    $has: [{ code, severity: "error", location, message: { $includes: words } }],
    $lacks: [{ code: "oneOf" }, { code: "anyOf" }],
  },
});
export const warned = (code, location) => ({ valid: true, findings: [{ code, severity: "warning", location }] });
