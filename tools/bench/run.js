import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { buildPackage } from "../build/package.js";
import { npx, root, run, TaskError } from "../shell.js";
import { writePerformancePage } from "./page.js";

/**
 * `npm run bench -- [NAME...]` runs tests/bench/NAME.bench.js, each in its own process. Once every one has left its
 * report in build/bench, docs/performance.md is written from them.
 * @param {string[]} chosen
 */
export async function bench(chosen) {
  const names = readdirSync(join(root, "tests/bench")).flatMap((file) => /^(.*)\.bench\.js$/.exec(file)?.[1] ?? []);
  const unknown = chosen.find((name) => !names.includes(name));
  if (unknown) throw new TaskError(`There is no benchmark "${unknown}". They are: ${names.join(", ")}.`);
  await buildPackage();
  if (chosen.length === 0) rmSync(join(root, "build/bench"), { recursive: true, force: true });
  for (const name of chosen.length > 0 ? chosen : names) run(process.execPath, [`tests/bench/${name}.bench.js`]);
  writePerformancePage(names);
  npx(["biome", "format", "--write", "docs/performance.md"]);
}
