import blueprint from "example:ticket-triage.blueprint.json";
import descriptorText from "example:ticket-triage.descriptor.json";
import gateText from "example:ticket-triage.gate.json";
import profile from "example:ticket-triage.profile.json";
import { type CartridgeDescriptor, resolveDescriptor } from "json-gatehouse";
import { pretty } from "../text/format.js";
import type { Example } from "../view.js";

const base = JSON.parse(descriptorText);
const gate = JSON.parse(gateText);

// The members that are compared come first, where they show without scrolling.
const example = (
  name: string,
  { id, performance, quality, ...rest }: CartridgeDescriptor,
): Example<"descriptor" | "gate"> => ({
  name,
  inputs: {
    descriptor: pretty({ id, performance, ...(quality && { quality }), ...rest }),
    gate: pretty({ gate_id: gate.gate_id, quality_target: gate.quality_target, ...gate }),
  },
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
