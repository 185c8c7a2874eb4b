import type { GateDecision } from "../../decide/decision.js";
import { checkDecisionGate, createDecisionGate } from "../../decide/gate.js";
import type { Finding } from "../../runtime/findings.js";
import { type Arguments, DATA_OPTIONS, type Options, OUTPUT_OPTION } from "../arguments.js";
import type { Command } from "../command.js";
import { built, located, readDefinition } from "../input/definitions.js";
import type { Document } from "../input/document.js";
import { forEachDocument } from "../input/sources.js";
import { parsed, valueProblems } from "../input/values.js";
import { jsonLine, printable } from "../output/text.js";
import { CannotRun, misuse, type Problem } from "../problem.js";

export const GATE_OPTION: Options = { gate: { short: "g", value: "FILE", help: "The decision gate's definition" } };

export async function readGate(args: Arguments): Promise<Document> {
  const gate = await readDefinition(args.required("gate"));
  const { valid, findings } = checkDecisionGate(gate.json);
  if (!valid) throw new CannotRun(...(await located(gate, findings)));
  return gate;
}

export async function readPolicy(args: Arguments): Promise<Document | undefined> {
  return args.has("policy") ? readDefinition(args.required("policy")) : undefined;
}

/** The core starts a location with "/policy" or "/options" if it is not in the definition. */
export async function locateInGate(gate: Document, policy: Document | undefined, all: Finding[]): Promise<Problem[]> {
  const problems: Problem[] = [];
  for (const finding of all) {
    const [, part, location = ""] = /^\/(policy|options|records)(\/.*)?$/s.exec(finding.location) ?? [];
    if (part === undefined) problems.push(...(await located(gate, [finding])));
    else if (part === "policy" && policy) problems.push(...(await located(policy, [{ ...finding, location }])));
    else problems.push(finding);
  }
  return problems;
}

function described({ outcome, label, nextTier, reasons }: GateDecision): string {
  if (outcome === "accept") return `accept ${label}`;
  return `${outcome}${nextTier === null ? "" : ` -> ${nextTier}`} (${reasons.map(({ message }) => message).join("; ")})`;
}

export const decide: Command = {
  usage: "decide -g GATE -p POLICY [FILE...]",
  about:
    'Accepts or escalates each answer, such as {"label": "bug", "confidence": 0.93}.\n' +
    "The exit status is 1 if a document is malformed or is no answer.",
  examples: ["gatehouse decide -g gate.json -p policy.json answers.jsonl --json"],
  options: {
    ...GATE_OPTION,
    policy: { short: "p", value: "FILE", help: "The thresholds, as calibrate writes them" },
    tier: { value: "NAME", help: "Who gave the answers; by default the first tier" },
    json: { help: "Write each decision as a line of JSON" },
    ...OUTPUT_OPTION,
    ...DATA_OPTIONS,
  },
  async run(context) {
    const { args, reporter, results } = context;
    const definition = await readGate(args);
    const policy = await readPolicy(args);
    const gate = await built(
      () => createDecisionGate(definition.json, policy?.json),
      (findings) => locateInGate(definition, policy, findings),
    );
    const tier = args.text("tier");
    const options = tier === undefined ? {} : { tier };
    if (gate.decide({}, options).tier === null) misuse(`the policy has no tier "${tier}"`);

    await forEachDocument(context, (document) => {
      if (!reporter.judge(valueProblems(document))) return;
      const decision = gate.decide(parsed(document), options);
      const { file } = document;
      const { line } = document.place(1, 1);
      if (decision.reasons.some(({ code }) => code === "not_an_answer")) reporter.fail();
      results.line(
        args.has("json") ? jsonLine({ file, line, ...decision }) : printable(`${file}:${line}: ${described(decision)}`),
      );
    });
  },
};
