import {
  type CalibratedPolicy,
  calibrate,
  DefinitionError,
  type Evaluation,
  evaluate,
  type Finding,
  type LogRecord,
} from "json-gatehouse";
import { applyEdits, modify } from "jsonc-parser";
import { parseJson } from "../text/json.js";
import { readJsonLines } from "../text/json-lines.js";
import { serveJob } from "./job.js";

export interface GateRequest {
  definition: string;
  log: Blob;
  /** Whether to give the definition the labels that the log has. */
  adoptLabels: boolean;
  /** If empty, every model of the log's first record. */
  tiers: string[];
  fallbackCost: number | undefined;
}

export interface Calibrated {
  policy: CalibratedPolicy;
  /** One for each tier, without the policy. */
  evaluations: Evaluation[];
}

/** A new definition is followed by one of the other two. */
export type GateStep = { definition: string } | { findings: Finding[] } | Calibrated;

function withLabelsOf(records: LogRecord[], definition: string): string {
  const truths = new Set(records.map((record) => record?.truth).filter((truth) => typeof truth === "string"));
  const { labels } = parseJson<{ labels: string[] }>(definition);
  if ([...truths].every((truth) => labels.includes(truth))) return definition;
  return applyEdits(definition, modify(definition, ["labels"], [...truths].sort(), {}));
}

serveJob<GateRequest, GateStep>(async function* ({ log, adoptLabels, fallbackCost, ...request }) {
  const lines = readJsonLines(await log.text());
  if (lines.length === 0) throw new Error("The log is empty.");
  const records = lines.map(({ value }) => value as LogRecord);
  const definition = adoptLabels ? withLabelsOf(records, request.definition) : request.definition;
  if (definition !== request.definition) yield { definition };
  const tiers = request.tiers.length > 0 ? request.tiers : Object.keys(records[0]?.models ?? {});
  if (tiers.length === 0) throw new Error('The first record has no "models". Each line needs "truth" and "models".');
  try {
    const policy = calibrate(definition, records, { tiers, fallbackCost });
    yield { policy, evaluations: tiers.map((model) => evaluate(definition, records, { model, bins: 10 })) };
  } catch (error) {
    if (!(error instanceof DefinitionError)) throw error;
    const byLine = (location: string) =>
      location.replace(/^\/records\/(\d+)/, (_, index) => `line ${lines[index]?.line} `).trim();
    yield { findings: error.findings.map((finding) => ({ ...finding, location: byLine(finding.location) })) };
  }
});
