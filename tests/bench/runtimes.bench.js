import { test } from "node:test";
import { resultOfPage } from "../../e2e/support/browser.js";
import { bundle } from "../../e2e/support/bundle.js";
import { startWorker } from "../../e2e/support/workerd.js";
import { sets } from "./corpus.js";
import { duration, geometricMean, ratio, report } from "./harness.js";
import { timeSet } from "./in-runtime.js";

const IMPORT = 'import { timeSet } from "./tests/bench/in-runtime.js";';

async function inChromium(context) {
  const source = `${IMPORT} globalThis.result = fetch("sets.json").then(async (sets) => (await sets.json()).map(timeSet));`;
  return resultOfPage(context, {
    files: { "main.js": await bundle({ source }), "sets.json": JSON.stringify(sets) },
    tolerate: /eval/,
  });
}

async function inWorkerd(context) {
  const source = `${IMPORT} export default { fetch: async (request) => Response.json(timeSet(await request.json())) };`;
  const fetch = await startWorker(context, { source });
  const results = [];
  for (const set of sets) results.push(await (await fetch("/", { method: "POST", body: JSON.stringify(set) })).json());
  return results;
}

// The test runner's context closes the browser and the worker.
test("the corpus is timed in each runtime", async (context) => {
  const runtimes = { Node: sets.map(timeSet), Chromium: await inChromium(context), workerd: await inWorkerd(context) };
  const cell = (results, input) => {
    const mean = (library) => geometricMean(results.map((times) => times[`${library} ${input}`]));
    return `${duration(mean("Gatehouse"))} (${ratio(mean("ata") / mean("Gatehouse"))})`;
  };
  report("runtimes", {
    title: "Chromium and workerd",
    method:
      "Gatehouse's geometric mean over the corpus, and its speed-up over ata-validator's interpreter with `JSON.parse`. " +
      "Neither the page, under `script-src 'self' 'wasm-unsafe-eval'`, nor the worker allows generated code.",
    rows: Object.entries(runtimes).map(([Runtime, results]) => ({
      Runtime,
      ...Object.fromEntries(["Bytes", "Strings", "Values"].map((input) => [input, cell(results, input)])),
    })),
  });
});
