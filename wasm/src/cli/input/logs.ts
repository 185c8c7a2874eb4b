// The labelled logs of `evaluate` and `calibrate`.
import { statSync } from "node:fs";
import type { LogRecord } from "../../decide/documents.js";
import type { Finding } from "../../runtime/findings.js";
import type { Context } from "../command.js";
import { CannotRun, type Problem } from "../problem.js";
import { findingsOf, located, syntaxProblems } from "./definitions.js";
import { type Document, parsed } from "./document.js";
import { locateInGate, readGate } from "./gate-files.js";
import { openData, pathsOf, type Source } from "./sources.js";

const RECORD = /^\/records\/(\d+)(.*)$/s;
export const LOG_HELP =
  'Each record is like {"truth": "bug", "models": {"small": {"label": "bug", "confidence": 0.93}}}.';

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
export async function measure<Result>(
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
