export interface JsonLine {
  /** From 1. */
  line: number;
  text: string;
  value: unknown;
}

/** Skips blank lines. Throws an error that names the first line that is not JSON. */
export function readJsonLines(source: string): JsonLine[] {
  return source
    .replace(/^\uFEFF/, "")
    .split("\n")
    .flatMap((text, index) => {
      try {
        return text.trim() === "" ? [] : [{ line: index + 1, text, value: JSON.parse(text) }];
      } catch (error) {
        throw new Error(`Line ${index + 1} is not JSON: ${(error as Error).message}. Write one document a line.`);
      }
    });
}
