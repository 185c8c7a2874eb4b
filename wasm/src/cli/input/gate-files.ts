// A decision gate's definition and its policy.
import { checkDecisionGate } from "../../decide/gate.js";
import type { Finding } from "../../runtime/findings.js";
import type { Arguments, Options } from "../arguments.js";
import { CannotRun, type Problem } from "../problem.js";
import { located, readDefinition } from "./definitions.js";
import type { Document } from "./document.js";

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
