import { mkdirSync, writeFileSync } from "node:fs";

export { race } from "./race.js";

export const geometricMean = (values) =>
  Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);

export const ratio = (value) => `${value >= 100 ? Math.round(value) : value.toPrecision(value >= 10 ? 3 : 2)}x`;

export function duration(nanoseconds) {
  const [unit, size] = [
    ["s", 1e9],
    ["ms", 1e6],
    ["µs", 1e3],
  ].find(([, least]) => nanoseconds >= least) ?? ["ns", 1];
  return `${Number((nanoseconds / size).toPrecision(3))} ${unit}`;
}

/**
 * Prints a table, and saves it for docs/performance.md.
 * `method` is a sentence or two on what was timed; `rows` are objects whose keys are the columns.
 */
export function report(name, { title, method, rows, ...more }) {
  console.log(`\n${title}`);
  console.table(rows);
  mkdirSync("build/bench", { recursive: true });
  writeFileSync(`build/bench/${name}.json`, JSON.stringify({ title, method, rows, ...more }));
}
