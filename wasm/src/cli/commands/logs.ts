// `evaluate` and `calibrate`.
import { statSync } from "node:fs";
import type { LogRecord } from "../../decide/documents.js";
import type { Evaluation, Verdict } from "../../decide/evaluation.js";
import * as library from "../../decide/logs.js";
import type { Finding } from "../../runtime/findings.js";
import { DATA_OPTIONS, OUTPUT_OPTION } from "../arguments.js";
import type { Command, Context } from "../command.js";
import { findingsOf, located, syntaxProblems } from "../input/definitions.js";
import type { Document } from "../input/document.js";
import { openData, pathsOf, type Source } from "../input/sources.js";
import { parsed, readValue } from "../input/values.js";
import { counted, printable, printableLines } from "../output/text.js";
import { CannotRun, type Problem } from "../problem.js";
import { GATE_OPTION, locateInGate, readGate, readPolicy } from "./decide.js";

const RECORD = /^\/records\/(\d+)(.*)$/s;
const LOG = 'Each record is like {"truth": "bug", "models": {"small": {"label": "bug", "confidence": 0.93}}}.';

/** A document is a record, or a list of them. */
function* recordsOf(sources: Source[], refuse: (problems: Problem[]) => void): Generator<[unknown, Document, string]> {
  for (const source of sources) {
    for (const document of source.documents()) {
      const problems = syntaxProblems(document);
      const value = problems.length > 0 ? [] : parsed(document);
      if (problems.length > 0) refuse(problems);
      if (!Array.isArray(value)) yield [value, document, ""];
      else for (const [index, record] of value.entries()) yield [record, document, `/${index}`];
    }
  }
}

/** Records are not kept, so their places come from a second reading. A pipe has none to give. */
async function locateRecords(sources: Source[], findings: Finding[]): Promise<Problem[]> {
  if (findings.length === 0 || !sources.every(({ path }) => path !== "-" && statSync(path).isFile())) return findings;
  const problems: Problem[] = [];
  const wanted = new Set(findings.map(({ location }) => Number(RECORD.exec(location)?.[1])));
  let index = 0;
  for (const [, document, pointer] of recordsOf(sources, () => {})) {
    const prefix = `/records/${index}`;
    if (!wanted.delete(index++)) continue;
    const own = findings
      .filter(({ location }) => `${location}/`.startsWith(`${prefix}/`))
      .map((finding) => ({ ...finding, location: pointer + finding.location.slice(prefix.length) }));
    problems.push(...(await located(document, own)));
    if (wanted.size === 0) break;
  }
  return problems;
}

/** Figures from part of a log would mislead, so there are none if any record is bad. */
async function measure<Result>(
  { args, reporter }: Context,
  task: (gate: Document, records: Iterable<LogRecord>) => Result,
  policy?: Document,
): Promise<Result | undefined> {
  const gate = await readGate(args);
  const sources = await Promise.all((await pathsOf(args)).map((path) => openData(path, args, "jsonl")));
  let isWhole = true;
  function* records(): Generator<LogRecord> {
    const refuse = (problems: Problem[]): void => {
      isWhole = reporter.judge(problems);
    };
    for (const [record] of recordsOf(sources, refuse)) yield record as LogRecord;
  }
  let result: Result | undefined;
  const findings = findingsOf(() => {
    result = task(gate, records());
  });
  const ofRecords = findings.filter(({ location }) => RECORD.test(location));
  if (ofRecords.length > 0) reporter.judge(await locateRecords(sources, ofRecords));
  else if (findings.length > 0 && isWhole) throw new CannotRun(...(await locateInGate(gate, policy, findings)));
  return isWhole ? result : undefined;
}

/** Leaves out the options that were not given. */
function given(options: Record<string, unknown>): object {
  return Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined));
}

const percent = (share: number | null): string => (share === null ? "none" : `${(100 * share).toFixed(1)}%`);
const figure = (value: number | null): string => (value === null ? "unknown" : String(Number(value.toPrecision(4))));

function described(evaluation: Evaluation): string[] {
  const { model, count, accuracy, accuracyInterval: range, labels, gate, verdicts, coverageAtRisk } = evaluation;
  const { offLabel, withoutConfidence } = evaluation;
  const width = labels.reduce((widest, { label }) => Math.max(widest, label.length), "label".length);
  const row = (name: string, ...cells: unknown[]) =>
    name.padEnd(width) + cells.map((cell) => `${cell}`.padStart(11)).join("");
  const verdict = (name: string, judged: Verdict | undefined): string[] =>
    judged === undefined || judged.met === null
      ? []
      : [`${name} ${judged.target}: ${judged.met ? "met" : "missed"} at ${figure(judged.measured)}`];
  return [
    `${model} on ${counted(count, "record")}`,
    `accuracy ${percent(accuracy)} (${percent(range.low)} to ${percent(range.high)}), ` +
      `macro F1 ${figure(evaluation.macroF1)}, calibration error ${figure(evaluation.ece)}`,
    `coverage ${percent(coverageAtRisk.coverage)} at a risk of ${percent(coverageAtRisk.risk)}`,
    ...(offLabel > 0 ? [`${counted(offLabel, "answer")} with no label of the gate's, counted as wrong`] : []),
    ...(withoutConfidence > 0 ? [`${counted(withoutConfidence, "answer")} without a confidence from 0 to 1`] : []),
    ...(gate ? [`the policy accepts ${percent(gate.coverage)}, with accuracy ${percent(gate.accuracy)}`] : []),
    "",
    row("label", "records", "precision", "recall"),
    ...labels.map(({ label, support, precision, recall }) => row(label, support, percent(precision), percent(recall))),
    "",
    ...verdict("min_accuracy", verdicts.minAccuracy),
    ...verdict("max_latency_ms", verdicts.maxLatencyMs),
    ...verdict("max_ece", verdicts.maxEce),
    evaluation.meetsTarget ? "The quality target is met." : "The quality target is missed.",
  ];
}

export const evaluate: Command = {
  usage: "evaluate -g GATE [LOG...]",
  about: `Measures a model on a labelled log. The exit status is 1 if it misses the gate's quality target.\n${LOG}`,
  examples: ["gatehouse evaluate -g gate.json log.jsonl", "gatehouse evaluate -g gate.json -p policy.json log.jsonl"],
  options: {
    ...GATE_OPTION,
    policy: { short: "p", value: "FILE", help: "Also replay the log through this policy" },
    model: { value: "NAME", help: "Which of the log's models to measure" },
    bins: { value: "N", help: "For the calibration error; by default 15" },
    confidence: { value: "P", help: "Of the intervals; by default 0.95" },
    json: { help: "Write the whole report as JSON" },
    ...OUTPUT_OPTION,
    ...DATA_OPTIONS,
  },
  async run(context) {
    const { args, reporter, results } = context;
    const policy = await readPolicy(args);
    const options = given({
      policy: policy?.json,
      model: args.text("model"),
      bins: args.number("bins"),
      confidence: args.number("confidence"),
    });
    const report = await measure(context, (gate, records) => library.evaluate(gate.json, records, options), policy);
    if (report === undefined) return;
    if (!report.meetsTarget) reporter.fail();
    if (args.has("json")) results.line(printableLines(JSON.stringify(report, null, 2)));
    else results.line(described(report).map(printable).join("\n"));
  },
};

export const calibrate: Command = {
  usage: "calibrate -g GATE [LOG...]",
  about: `Writes the policy with the cheapest thresholds that provably meet the gate's min_accuracy.\nIf the log proves none, the policy accepts nothing and the exit status is 1.\n${LOG}`,
  examples: ["gatehouse calibrate -g gate.json --tiers small,large log.jsonl -o policy.json"],
  options: {
    ...GATE_OPTION,
    tiers: { value: "A,B", help: "The log's models, in the order they are asked" },
    confidence: { value: "P", help: "How sure the guarantee must be; by default 0.95" },
    "fallback-cost": { value: "N", help: "Of a request that no model answers" },
    constraints: { value: "FILE", help: "The rules for the gate's constraints: a list, or a policy with them" },
    json: { help: "Changes nothing: the policy is always JSON" },
    ...OUTPUT_OPTION,
    ...DATA_OPTIONS,
  },
  async run(context) {
    const { args, reporter, results } = context;
    const rules = args.has("constraints") ? await readValue(args.required("constraints")) : undefined;
    const options = given({
      tiers: args
        .text("tiers")
        ?.trim()
        .split(/\s*,\s*/),
      confidence: args.number("confidence"),
      fallbackCost: args.number("fallback-cost"),
      constraints: (rules as { constraints?: unknown } | undefined)?.constraints ?? rules,
    });
    const policy = await measure(context, (gate, records) => library.calibrate(gate.json, records, options));
    if (policy === undefined) return;
    results.line(printableLines(JSON.stringify(policy, null, 2)));
    const { certified, message } = policy.certificate;
    if (!certified) reporter.judge([{ code: "not_certified", message }]);
  },
};
