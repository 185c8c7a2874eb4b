// JSON text with its places: comments, the value at a pointer, and values as they are spelt.
import { applyEdits, createScanner, findNodeAtLocation, format, modify, type Node, parseTree } from "jsonc-parser";
import { tokensOf as pointerTokensOf } from "../../validate/pointer.js";
import { type Document, inPlace } from "./document.js";

/** The scanner's tokens, as text and offset, without white space. */
export function* tokensOf(text: string): Generator<[token: string, offset: number]> {
  const scanner = createScanner(text, false);
  while (scanner.getPosition() < text.length) {
    scanner.scan();
    const offset = scanner.getTokenOffset();
    const token = text.slice(offset, scanner.getPosition());
    if (!/^[ \t\r\n]/.test(token)) yield [token, offset];
  }
}

/** Comments and trailing commas become spaces, so all else keeps its spelling and its place. */
export function jsoncDocuments(file: string, text: string): Document[] {
  const blanks: [start: number, end: number][] = [];
  let previous = "[";
  let comma: number | undefined;
  for (const [token, offset] of tokensOf(text)) {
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

/** Finds the offset of what a JSON Pointer names, or of its nearest ancestor. */
export function offsetFinder(json: string): (pointer: string) => number {
  const root = parseTree(json);
  return (pointer) => {
    let node = root;
    for (const token of pointerTokensOf(pointer)) {
      const child: Node | undefined = node && findNodeAtLocation(node, [node.type === "array" ? Number(token) : token]);
      if (child === undefined) break;
      node = child;
    }
    return node?.offset ?? 0;
  };
}

/** A member or an item, as it is spelt. */
export function partOf(json: string, key: string | number): string | undefined {
  const node = findNodeAtLocation(parseTree(json) as Node, [key]);
  return node && json.slice(node.offset, node.offset + node.length);
}

export function withMember(json: string, key: string, value: unknown): string {
  return applyEdits(json, modify(json, [key], value, {}));
}

export function compact(json: string): string {
  return Array.from(tokensOf(json), ([token]) => token).join("");
}

export function indented(json: string): string {
  const text = compact(json);
  return applyEdits(text, format(text, undefined, { insertSpaces: true, tabSize: 2, eol: "\n" }));
}
