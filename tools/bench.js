import { readdirSync } from "node:fs";
import { join } from "node:path";
import { buildPackage } from "./build/package.js";
import { root, run } from "./shell.js";

/** `npm run bench -- [NAME...]` runs tests/bench/NAME.bench.js, each in its own process. @param {string[]} names */
export async function bench(names) {
  await buildPackage();
  const files = readdirSync(join(root, "tests/bench")).filter((file) => file.endsWith(".bench.js"));
  for (const file of files) {
    if (names.length === 0 || names.includes(file.replace(".bench.js", "")))
      run(process.execPath, [join("tests/bench", file)]);
  }
}
