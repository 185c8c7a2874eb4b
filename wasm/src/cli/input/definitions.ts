// Schemas, maps, gates and policies: files of one document, whose findings have pointers for places.
import { DefinitionError, type Finding } from "../../runtime/findings.js";
import { CompiledSchema } from "../../validate/compiled-schema.js";
import { makeError } from "../../validate/errors.js";
import { CannotRun, type Problem } from "../problem.js";
import { type Document, positionAt, problemOf, textOf } from "./document.js";
import { type Format, formatOf } from "./formats.js";
import { DEFAULT_LIMIT, documentsIn, openSource } from "./sources.js";

let anything: CompiledSchema | undefined;

/** Why the core cannot read the document at all. */
export function syntaxProblems(document: Document): Problem[] {
  if (document.fault) return [document.fault];
  anything ??= new CompiledSchema(true, { limits: { documentBytes: 2 ** 30 } });
  return anything.errorsOfText(document.json, makeError).map((error) => problemOf(document, error));
}

export async function readDefinition(path: string): Promise<Document> {
  const source = await openSource(path, formatOf(path) ?? "json", { limit: DEFAULT_LIMIT });
  return onlyDocument(path, source.documents());
}

export async function definitionIn(file: string, bytes: Buffer, format: Format): Promise<Document> {
  return onlyDocument(file, await documentsIn(file, bytes, format, { limit: DEFAULT_LIMIT }));
}

function onlyDocument(file: string, [document, another]: Iterable<Document>): Document {
  if (document === undefined || another !== undefined)
    throw new CannotRun({ file, code: "not_one_document", message: "must hold exactly one document" });
  const problems = syntaxProblems(document);
  if (problems.length > 0) throw new CannotRun(...problems);
  return document;
}

export async function located(document: Document, findings: Finding[]): Promise<Problem[]> {
  if (findings.length === 0) return [];
  const text = textOf(document.json);
  const offsetOf = (await import("./json-source.js")).offsetFinder(text);
  const offsets = findings.map(({ location }) => offsetOf(location));
  // In the text's order, so that a large document is gone through once.
  const places = new Map<number, ReturnType<Document["place"]>>();
  let [start, line, column] = [0, 1, 1];
  for (const offset of [...new Set(offsets)].sort((one, other) => one - other)) {
    const [lines, columns] = positionAt(text.slice(start, offset), offset - start);
    [start, line, column] = [offset, line + lines - 1, lines === 1 ? column + columns - 1 : columns];
    places.set(offset, document.place(line, column));
  }
  return findings.map((finding, index) => ({
    file: document.file,
    ...places.get(offsets[index] as number),
    ...finding,
  }));
}

export type Locate = (findings: Finding[]) => Promise<Problem[]>;

/** A definition that is refused stops the command, with its findings at their places. */
export async function buildOrStop<Built>(build: () => Built, locate: Locate): Promise<Built> {
  try {
    return build();
  } catch (thrown) {
    throw thrown instanceof DefinitionError ? new CannotRun(...(await locate(thrown.findings))) : thrown;
  }
}

const ACCEPTS_EVERYTHING = ["checks_nothing", "only_definitions"];

/** A schema's warnings at their places. A schema that checks nothing at all stops the command. */
export async function warningsOrStop(warnings: Finding[], locate: Locate): Promise<Problem[]> {
  const problems = (await locate(warnings)).map(
    (problem): Problem => (ACCEPTS_EVERYTHING.includes(problem.code) ? { ...problem, severity: "error" } : problem),
  );
  if (problems.some(({ severity }) => severity === "error")) throw new CannotRun(...problems);
  return problems;
}

export function findingsOf(build: () => unknown): Finding[] {
  try {
    build();
    return [];
  } catch (thrown) {
    if (thrown instanceof DefinitionError) return thrown.findings;
    throw thrown;
  }
}
