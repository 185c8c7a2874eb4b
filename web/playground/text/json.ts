/** The library accepts a byte order mark, and JSON.parse does not. */
export function parseJson<Value = unknown>(text: string): Value {
  return JSON.parse(text.trim());
}

export function tokensOf(pointer: string): string[] {
  return pointer
    .split("/")
    .slice(1)
    .map((token) => token.replaceAll("~1", "/").replaceAll("~0", "~"));
}

export function valueAt(root: unknown, pointer: string): unknown {
  return tokensOf(pointer).reduce((value, token) => (value as Record<string, unknown> | undefined)?.[token], root);
}
