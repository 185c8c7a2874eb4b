// Flattens tests/cases/SUBJECT/* into build/cases/SUBJECT.json, which every build then runs.
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { parse } from "yaml";
import { dataFolder } from "./data.js";

const includeFiles = (_key, value) => (value?.$file ? parse(readFileSync(value.$file, "utf8")) : value);

function flatten(group, inherited) {
  if (Array.isArray(group)) return group.flatMap((item) => flatten(item, inherited));
  const { tests, ...own } = group;
  const merged = {
    ...inherited,
    ...own,
    description: [inherited.description, own.description].filter(Boolean).join(": "),
  };
  if (tests) return flatten(tests, merged);
  if (merged.expect === undefined) throw new Error(`This case expects nothing: ${merged.description}`);
  return [merged];
}

async function read(path) {
  if (path.endsWith(".json")) return JSON.parse(readFileSync(path, "utf8"), includeFiles);
  if (dataFolder || !path.endsWith(".outside.js")) return (await import(pathToFileURL(resolve(path)))).default;
  console.log(`Skipped ${path}: GATEHOUSE_TEST_DATA is not set`);
  return [];
}

rmSync("build/cases", { recursive: true, force: true });
mkdirSync("build/cases", { recursive: true });
for (const subject of readdirSync("tests/cases")) {
  const groups = [];
  for (const file of readdirSync(join("tests/cases", subject))) {
    groups.push(flatten(await read(join("tests/cases", subject, file)), { description: file }));
  }
  writeFileSync(join("build/cases", `${subject}.json`), JSON.stringify(groups.flat()));
}
