import { readdirSync, readFileSync } from "node:fs";

/** Each has tests/cases/SUBJECT/ and tests/runners/SUBJECT.js. */
export const subjects = readdirSync("tests/cases");

export const casesText = (subject) => readFileSync(`build/cases/${subject}.json`, "utf8");
