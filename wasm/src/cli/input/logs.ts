// The logs of `calibrate`, `evaluate` and `audit`.
import { extname } from "node:path";
import type { GateDefinition, LogRecord, Policy } from "../../decide/documents.js";
import { RecordsText } from "../../decide/records.js";
import type { Finding } from "../../runtime/findings.js";
import { type Arguments, DATA_OPTIONS, FORMATS, type Option, type Options } from "../arguments.js";
import type { Context } from "../command.js";
import { LineValidator } from "../line-validator.js";
import { CannotRun, type Problem } from "../problem.js";
import { LINE_FEED, nameOf } from "./bytes.js";
import { findingsOf, located, syntaxProblems } from "./definitions.js";
import { type Document, parsed } from "./document.js";
import { otherKindOf } from "./formats.js";
import { locateInGate, readGate } from "./gate-files.js";
import { isFile, logPathsOf } from "./log-paths.js";
import { everyLine, type LineFilter, limitOf, openData, type Source } from "./sources.js";

const RECORD = /^\/records\/(\d+)(.*)$/s;
const OPTION = /^\/options\/(\w+)(.*)$/s;
const FILE_OPTIONS = ["state", "constraints"];
const MOST_MALFORMED = 10;
const CURES = new Map<string | undefined, string>([
  ["a spreadsheet", 'save it as "CSV UTF-8"'],
  ["a compressed file", "unpack it, or pipe it in"],
]);
const DECIMAL_MARKS = new Map<string | undefined, "." | ",">([
  ["point", "."],
  ["comma", ","],
]);
const TABLE_FORMATS = ["csv", "tsv"];

export const LOG_HELP =
  'A LOG has records like {"truth": "bug", "models": {"small": {"label": "bug", "confidence": 0.93}}},\n' +
  "or is CSV or TSV with columns like truth, small_label and small_confidence.";

export const LOG_OPTIONS: Options = {
  ...DATA_OPTIONS,
  format: { ...(DATA_OPTIONS.format as Option), choices: [...FORMATS, ...TABLE_FORMATS] },
  column: { value: "FIELD=NAME", multiple: true, help: 'Says what a column holds, as in "small.label=Guess"' },
  decimal: {
    value: "MARK",
    choices: ["point", "comma"],
    help: "The decimal mark of a table in which 1,234 is ambiguous",
  },
};

type ShowProblems = (problems: Problem[]) => void;

interface Entry {
  record: unknown;
  /** The findings' locations are within the record. */
  locate(findings: Finding[]): Problem[] | Promise<Problem[]>;
}

/** Reads a file afresh. `inBatches` lets an entry be a RecordsText, which has no places. */
type LogFile = (show: ShowProblems, inBatches: boolean) => Iterable<Entry>;

/** A document is a record, or a list of them. */
function* entriesOf(document: Document, show: ShowProblems): Generator<Entry> {
  const problems = syntaxProblems(document);
  if (problems.length > 0) return show(problems);
  const value = parsed(document);
  const at = (pointer: string) => (findings: Finding[]) =>
    located(
      document,
      findings.map((finding) => ({ ...finding, location: pointer + finding.location })),
    );
  if (!Array.isArray(value)) yield { record: value, locate: at("") };
  else for (const [index, record] of value.entries()) yield { record, locate: at(`/${index}`) };
}

/** Lines that each hold an object, as the text of one array. */
function arrayOf(lines: Buffer): Buffer {
  const text = Buffer.concat([Buffer.from("["), lines, Buffer.from("]")]);
  for (let at = text.indexOf(LINE_FEED); at >= 0 && at < lines.length; at = text.indexOf(LINE_FEED, at + 1))
    text.write(",", at);
  return text;
}

/** A run of lines that are all objects goes to the core as text, which is several times as fast as parsing each here. */
function jsonFile(source: Source, limit: number): LogFile {
  return function* (show, inBatches) {
    const otherLines = new LineValidator({ type: "object" }).lineFilter(() => {});
    let isBatch = false;
    const filter: LineFilter = (run) => {
      const { lines, picked } = otherLines(run);
      isBatch = picked.length === 0 && run.length <= limit && !run.includes("\uFEFF");
      return isBatch ? { lines, picked: [[0, 0, run.length]] } : everyLine(run);
    };
    let malformed = 0;
    const refuse: ShowProblems = (problems) => {
      const isTable =
        malformed++ === 0 && problems[0]?.line === 1 && /^[^[{]*[,;\t|][^[{]*$/.test(problems[0].source ?? "");
      show(isTable ? problems.map((problem) => ({ ...problem, fix: "for a table, pass --format csv" })) : problems);
    };
    for (const document of source.documents(inBatches ? filter : undefined)) {
      if (isBatch && !document.fault)
        yield { record: new RecordsText(arrayOf(document.json as Buffer)), locate: () => [] };
      else yield* entriesOf(document, refuse);
      if (malformed === MOST_MALFORMED) return;
    }
  };
}

export interface LogRequest {
  /** The models that are needed, the gate's own first. If empty, all that a table has. */
  models: string[];
  needsTruth: boolean;
  policy?: Document | undefined;
  /** The task reads the records more than once, so those from a pipe are kept. */
  rereads?: boolean;
}

async function tableFile(
  path: string,
  args: Arguments,
  definition: GateDefinition,
  { models, needsTruth }: LogRequest,
): Promise<LogFile> {
  const [{ tableRecords }, { parseMapping }] = await Promise.all([
    import("./table/records.js"),
    import("./table/columns.js"),
  ]);
  const slots = definition.slots.map(({ name }) => name);
  const wanted = { models, slots, needsTruth, mapped: args.list("column").map(parseMapping) };
  const settings = { definition, wanted, decimal: DECIMAL_MARKS.get(args.choice("decimal")), limit: limitOf(args) };
  return function* (show) {
    for (const { record, line } of tableRecords(path, settings, show)) {
      yield { record, locate: (findings) => findings.map((finding) => ({ file: nameOf(path), line, ...finding })) };
    }
  };
}

/** Records are not kept, so their places come from a second reading. */
async function locateRecords(files: LogFile[], findings: Finding[]): Promise<Problem[]> {
  const problems: Problem[] = [];
  const wanted = new Set(findings.map(({ location }) => Number(RECORD.exec(location)?.[1])));
  let index = 0;
  for (const file of files) {
    for (const { locate } of file(() => {}, false)) {
      const prefix = `/records/${index}`;
      if (!wanted.delete(index++)) continue;
      const own = findings
        .filter(({ location }) => `${location}/`.startsWith(`${prefix}/`))
        .map((finding) => ({ ...finding, location: finding.location.slice(prefix.length) }));
      problems.push(...(await locate(own)));
      if (wanted.size === 0) return problems;
    }
  }
  return problems.length > 0 ? problems : findings;
}

/** The names of the models that a policy calls, or else of the first that it skips. */
export function modelsOf(policy: Document | undefined): string[] {
  const { tiers, skipped_tiers: skipped } = (policy ? (parsed(policy) ?? {}) : {}) as Policy;
  const namesIn = (list: unknown) => (Array.isArray(list) ? list.map((tier) => String(tier?.name)) : []);
  return namesIn(tiers).length > 0 ? namesIn(tiers) : namesIn(skipped).slice(0, 1);
}

/** The core names an option as the library spells it. */
function asTyped(problem: Problem, args: Arguments): Problem {
  const [, name, location] = (problem.file === undefined && OPTION.exec(problem.location ?? "")) || [];
  if (name === undefined || location === undefined) return problem;
  const option = name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
  if (!args.has(option)) return problem;
  return FILE_OPTIONS.includes(option)
    ? { ...problem, file: args.required(option), location }
    : { ...problem, location: `--${option}` };
}

const withFlags = (finding: Finding): Finding => ({
  ...finding,
  message: finding.message.replace("tiers for calibrate, or model for", "--tiers A,B for calibrate, or --model A for"),
});

/** Figures from part of a log would mislead, so there are none if any record is bad. */
export async function measure<Result>(
  { args, reporter }: Context,
  request: LogRequest,
  task: (gate: Document, records: Iterable<LogRecord>) => Result,
): Promise<{ result: Result; definition: GateDefinition } | undefined> {
  const gate = await readGate(args);
  const definition = parsed(gate) as GateDefinition;
  const paths = await logPathsOf(args);
  const files = await Promise.all(
    paths.map(async (path) => {
      const format = args.choice("format") ?? extname(path).slice(1).toLowerCase();
      if (TABLE_FORMATS.includes(format)) return tableFile(path, args, definition, request);
      const kind = args.has("format") ? undefined : otherKindOf(path);
      if (CURES.has(kind))
        throw new CannotRun({ file: path, code: "unknown_format", message: `is ${kind}; ${CURES.get(kind)}` });
      return jsonFile(await openData(path, args, "jsonl"), limitOf(args));
    }),
  );
  let isWhole = true;
  let readings = 0;
  const show: ShowProblems = (problems) => {
    // A later reading would only repeat the warnings of the first.
    if (readings === 1 && !reporter.judge(problems)) isWhole = false;
  };
  function* read(): Generator<LogRecord> {
    readings++;
    for (const file of files) for (const { record } of file(show, true)) yield record as LogRecord;
  }
  const canReread = paths.every(isFile);
  const records = request.rereads && !canReread ? [...read()] : { [Symbol.iterator]: read };
  let result: Result | undefined;
  const findings = findingsOf(() => {
    result = task(gate, records);
  });
  const ofRecords = findings.filter(({ location }) => RECORD.test(location)).map(withFlags);
  if (ofRecords.length > 0) reporter.judge(canReread ? await locateRecords(files, ofRecords) : ofRecords);
  else if (findings.length > 0 && isWhole) {
    const problems = await locateInGate(gate, request.policy, findings);
    throw new CannotRun(...problems.map((problem) => asTyped(problem, args)));
  }
  return isWhole && result !== undefined ? { result, definition } : undefined;
}
