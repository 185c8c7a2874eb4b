import { readdirSync } from "node:fs";
import { join } from "node:path";
import { build, configureNative } from "../../tools/build/cmake.js";
import { run } from "../../tools/shell.js";
import { dataFolder, needsData } from "../support/data.js";
import { duration, geometricMean, ratio, report } from "./harness.js";

function measure() {
  const folder = configureNative();
  build(folder, ["bench_native"]);
  const corpus = join(dataFolder, "corpus");
  const sets = readdirSync(corpus).map((name) => ({
    name,
    ...JSON.parse(run(join(folder, "tests/bench_native"), [join(corpus, name)], { stdio: "pipe" })),
  }));
  const compared = sets.filter(({ valijson }) => valijson);
  const mean = (key) => geometricMean(compared.map((set) => set[key]));
  const overall = {
    name: `Geometric mean of ${compared.length}`,
    gatehouse: mean("gatehouse"),
    valijson: mean("valijson"),
  };
  report("native", {
    title: "C++: text to verdict",
    method:
      "`is_valid_json` beside valijson 1.0 with nlohmann/json, both built by Clang with `-O2`, for each document of " +
      "the corpus. They take turns, and the best of seven counts. The mean leaves out the sets that valijson fails.",
    headlines: [{ work: "C++: text to verdict", against: "valijson", speedUp: overall.valijson / overall.gatehouse }],
    rows: [...sets, overall].map(({ name, gatehouse, valijson, problem }) => ({
      Set: name,
      Gatehouse: duration(gatehouse),
      valijson: problem ?? duration(valijson),
      "Speed-up": problem ? "" : ratio(valijson / gatehouse),
    })),
  });
}

if (needsData.skip) console.log(`Skipped the native benchmark: ${needsData.skip}`);
else measure();
