import type { GateDefinition, LogRecord } from "json-gatehouse";
import { pretty } from "../text/format.js";
import type { Example } from "../view.js";
import { seededRandom } from "./random.js";

const LABELS = ["refund", "bug", "question"];

/** The number of records in each sample. */
export const SAMPLES = { large: 6000, small: 60 };
export type Sample = keyof typeof SAMPLES;

/** A made-up log in JSON Lines: a cheap model that overrates itself, and a dear one that is better. */
export function syntheticLog(sample: Sample): string {
  const random = seededRandom(2026);
  const record = (): LogRecord => {
    const truth = Math.floor(random() * LABELS.length);
    const difficulty = random();
    const answer = (weakness: number, bravado: number, cost: number) => {
      const doubt = weakness * (0.75 * difficulty + 0.25 * random()) ** 3;
      const label = LABELS[random() < doubt ? (truth + 1) % LABELS.length : truth];
      return { label, confidence: Number((1 - doubt / bravado).toFixed(3)), cost };
    };
    return { truth: LABELS[truth] as string, models: { small: answer(0.95, 1.4, 0.02), large: answer(0.45, 1, 0.3) } };
  };
  return Array.from({ length: SAMPLES[sample] }, () => `${JSON.stringify(record())}\n`).join("");
}

const definition = (accuracy: number): GateDefinition => ({
  gate_id: "ticket_triage",
  task_family: "classification",
  labels: LABELS,
  quality_target: { min_accuracy: accuracy, max_latency_ms: 2000 },
  escalation_policy: { allow_abstain: false, targets: ["llm", "human"] },
  slots: [],
  constraints: [],
});

const example = (
  name: string,
  accuracy: number,
  log: Sample,
  tiers = "",
): Example<"definition" | "log" | "tiers" | "fallbackCost"> => ({
  name,
  inputs: { definition: pretty(definition(accuracy)), log, tiers, fallbackCost: "2" },
});

export const examples = [
  example("Small model, then large", 0.92, "large"),
  example("A stricter target", 0.98, "large"),
  example("The small model alone", 0.92, "large", "small"),
  example("Too few records", 0.95, "small"),
];
