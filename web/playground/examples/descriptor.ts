import blueprint from "example:ticket-triage.blueprint.json";
import descriptorText from "example:ticket-triage.descriptor.json";
import gateText from "example:ticket-triage.gate.json";
import profile from "example:ticket-triage.profile.json";
import { resolveDescriptor } from "json-gatehouse";
import { pretty } from "../text/format.js";
import type { Example } from "../view.js";

const base = JSON.parse(descriptorText);

const example = (name: string, descriptor: object): Example<"descriptor" | "gate"> => ({
  name,
  inputs: { descriptor: pretty(descriptor), gate: pretty(JSON.parse(gateText)) },
});

export const examples = [
  example("Not accurate enough", base),
  example("Good enough", { ...base, quality: { ...base.quality, value: 0.97 } }),
  example("Figures that cannot be true", {
    ...base,
    performance: { ...base.performance, latency_p50_ms: 40 },
    quality: { ...base.quality, value: 97 },
  }),
  example("Resolved from a blueprint", resolveDescriptor(blueprint, profile)),
];
