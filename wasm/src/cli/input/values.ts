// For the calls that take JavaScript values. The core reads the text first, so that nothing is lost in JSON.parse.
import { CannotRun, type Problem } from "../problem.js";
import { readDefinition, syntaxProblems } from "./definitions.js";
import { type Document, parsed, positionAt, textOf } from "./document.js";
import { scan } from "./json-source.js";

function roundedIntegers({ file, json, place }: Document): Problem[] {
  const text = textOf(json);
  if (!/\d{16}/.test(text)) return [];
  for (const [token, offset] of scan(text)) {
    if (!/^-?\d{16,}$/.test(token) || String(Number(token)) === token) continue;
    const message = "this integer would be rounded here; write it as a string";
    return [{ file, ...place(...positionAt(text, offset)), code: "number_out_of_range", message }];
  }
  return [];
}

/** Why `parsed` would not give what was written. */
export function valueProblems(document: Document): Problem[] {
  const problems = syntaxProblems(document);
  return problems.length > 0 ? problems : roundedIntegers(document);
}

export async function readValue(path: string): Promise<unknown> {
  const document = await readDefinition(path);
  const problems = roundedIntegers(document);
  if (problems.length > 0) throw new CannotRun(...problems);
  return parsed(document);
}
