import { readFileSync } from "node:fs";

/** The lines of tests/labelled/contracts-NAME.jsonl: `{label, language, contract}`. A model wrote and labelled them. */
export const labelledContracts = (name) =>
  readFileSync(`tests/labelled/contracts-${name}.jsonl`, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

/** A contract is flagged if any finding is about noise, and denied if the report is not valid. */
export function measureDetector(checkContract, rows) {
  const counts = { clean: 0, cleanFlagged: 0, cleanDenied: 0, polluted: 0, pollutedFlagged: 0, pollutedDenied: 0 };
  for (const { label, contract } of rows) {
    const { valid, findings } = checkContract(contract);
    const group = label === "clean" ? "clean" : "polluted";
    counts[group]++;
    if (findings.some((finding) => finding.noise)) counts[`${group}Flagged`]++;
    if (!valid) counts[`${group}Denied`]++;
  }
  const { cleanFlagged, polluted, pollutedFlagged } = counts;
  return {
    ...counts,
    precision: pollutedFlagged / (pollutedFlagged + cleanFlagged),
    recall: pollutedFlagged / polluted,
  };
}
