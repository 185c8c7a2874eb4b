// JSON text as it was written: its tokens, the place of a pointer, and values with their own spelling.
import { applyEdits, createScanner, findNodeAtLocation, format, modify, type Node, parseTree } from "jsonc-parser";
import { tokensOf } from "../../validate/pointer.js";

/** The scanner's tokens, as text and offset, without white space. */
export function* scan(text: string): Generator<[token: string, offset: number]> {
  const scanner = createScanner(text, false);
  while (scanner.getPosition() < text.length) {
    scanner.scan();
    const offset = scanner.getTokenOffset();
    const token = text.slice(offset, scanner.getPosition());
    if (!/^[ \t\r\n]/.test(token)) yield [token, offset];
  }
}

/** Finds the offset of what a JSON Pointer names, or of its nearest ancestor. */
export function offsetFinder(json: string): (pointer: string) => number {
  const root = parseTree(json);
  return (pointer) => {
    let node = root;
    for (const token of tokensOf(pointer)) {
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
  return Array.from(scan(json), ([token]) => token).join("");
}

export function indented(json: string): string {
  const text = compact(json);
  return applyEdits(text, format(text, undefined, { insertSpaces: true, tabSize: 2, eol: "\n" }));
}
