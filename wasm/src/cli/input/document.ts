import type { ValidationError } from "../../validate/errors.js";
import type { Place, Problem } from "../problem.js";

/** One document of a file, as JSON text for the core. */
export interface Document {
  file: string;
  json: string | Buffer;
  /** Where a place in `json` was written. */
  place(line: number, column: number): Place;
  /** Why there is no JSON. */
  fault?: Problem;
}

/** A document whose JSON stands where it was written, from `firstLine` on. */
export function inPlace(file: string, json: string | Buffer, firstLine = 1, written = json): Document {
  let lines: string[] | undefined;
  return {
    file,
    json,
    place(line, column) {
      lines ??= textOf(written).split(/\r?\n/);
      return { line: firstLine + line - 1, column, source: lines[line - 1] ?? "" };
    },
  };
}

export function unreadable(file: string, code: string, message: string, place?: Place): Document {
  return { ...inPlace(file, ""), fault: { file, ...place, code, message } };
}

export function tooLarge(file: string, limit: number, place?: Place): Document {
  return unreadable(file, "size_limit", `is larger than ${limit} bytes; --max-bytes raises the limit`, place);
}

export function textOf(json: string | Buffer): string {
  return json.toString().replace(/^\uFEFF/, "");
}

/** The place of an index into a text. */
export function positionAt(text: string, offset: number): [line: number, column: number] {
  const lines = text.slice(0, offset).split("\n");
  return [lines.length, [...(lines.at(-1) as string)].length + 1];
}

export function problemOf(document: Document, error: ValidationError): Problem {
  const { code, message, instanceLocation, keywordLocation, params, line = 1, column = 1 } = error;
  const place = document.place(line, column);
  const problem = { file: document.file, ...place, code, location: instanceLocation, message, keywordLocation, params };
  if (code !== "malformed_json") return problem;
  const rest = place.source?.slice(place.column - 1, place.column + 1) ?? "";
  if (/^\/[/*]/.test(rest)) return { ...problem, fix: "for comments, name the file .jsonc or pass --format jsonc" };
  if (line > 1 && column === 1 && rest.startsWith("{"))
    return { ...problem, fix: "for one document a line, name the file .jsonl or pass --format jsonl" };
  return problem;
}
