import { readFileSync } from "node:fs";

/** The lines of tests/labelled/contracts-NAME.jsonl: `{label, language, contract}`. A model wrote and labelled them. */
export const labelledContracts = (name) =>
  readFileSync(`tests/labelled/contracts-${name}.jsonl`, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
