import { existsSync, mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { build, configureNative } from "./build/cmake.js";
import { root, run } from "./shell.js";

/** `npm run fuzz -- [SECONDS [NAME...]]` runs each tests/fuzz/NAME.cpp for that long. @param {string[]} args */
export function fuzz([seconds = "600", ...names]) {
  const sources = join(root, "tests/fuzz");
  const all = readdirSync(sources).flatMap((file) => (file.endsWith(".cpp") ? [file.slice(0, -4)] : []));
  const chosen = names.length > 0 ? names : all;
  const folder = configureNative({ sanitize: true });
  build(
    folder,
    chosen.map((name) => `fuzz_${name}`),
  );
  for (const name of chosen) {
    const corpus = join(folder, "corpus", name);
    const dictionary = join(sources, `${name}.dict`);
    const seeds = join(sources, "seeds", name);
    mkdirSync(corpus, { recursive: true });
    run(join(folder, "tests", `fuzz_${name}`), [
      `-max_total_time=${seconds}`,
      "-timeout=10",
      "-verbosity=0",
      "-print_funcs=0",
      "-print_final_stats=1",
      `-artifact_prefix=${folder}/`,
      ...(existsSync(dictionary) ? [`-dict=${dictionary}`] : []),
      corpus,
      ...(existsSync(seeds) ? [seeds] : []),
    ]);
  }
}
