import { type Document, inPlace } from "./document.js";
import { scan } from "./json-source.js";

/** Comments and trailing commas become spaces, so all else keeps its spelling and its place. */
export function jsoncDocuments(file: string, text: string): Document[] {
  const blanks: [start: number, end: number][] = [];
  let previous = "[";
  let comma: number | undefined;
  for (const [token, offset] of scan(text)) {
    if (token.startsWith("//") || (token.startsWith("/*") && token.length > 3 && token.endsWith("*/"))) {
      blanks.push([offset, offset + token.length]);
      continue;
    }
    if (comma !== undefined && (token === "]" || token === "}")) blanks.push([comma, comma + 1]);
    comma = token === "," && previous !== "[" && previous !== "{" ? offset : undefined;
    previous = token;
  }
  let json = "";
  let done = 0;
  for (const [start, end] of blanks.sort(([left], [right]) => left - right)) {
    json += text.slice(done, start) + text.slice(start, end).replace(/[^\r\n]/gu, " ");
    done = end;
  }
  return [inPlace(file, json + text.slice(done), text)];
}
