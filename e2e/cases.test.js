// The JSON cases that Catch2 and Node run, in the browsers and in workerd.
import assert from "node:assert/strict";
import { test } from "node:test";
import { casesText, subjects } from "../tests/support/subjects.js";
import { BROWSERS, resultOfPage, STRICT_CSP, WASM_CSP } from "./support/browser.js";
import { bundle } from "./support/bundle.js";
import { startWorker } from "./support/workerd.js";

const runnerSource = (entry, subject) => `
  import * as library from "${entry}";
  import run from "./tests/runners/${subject}.js";
  import { runCases } from "./tests/support/run-cases.js";
  async function runAll(message) {
    const cases = await message.json();
    return { count: cases.length, failures: await runCases(library, run, cases) };
  }`;

function assertAllPassed(context, { count, failures }) {
  context.diagnostic(`${count} cases`);
  assert.ok(count > 0);
  assert.equal(failures.length, 0, failures.slice(0, 30).join("\n"));
}

async function runInBrowser(context, { entry, subject, ...options }) {
  const source = `${runnerSource(entry, subject)} globalThis.result = fetch("cases.json").then(runAll);`;
  const files = { "main.js": await bundle({ source }), "cases.json": casesText(subject) };
  assertAllPassed(context, await resultOfPage(context, { files, ...options }));
}

for (const subject of subjects) {
  for (const browser of BROWSERS) {
    test(`the ${subject} cases pass in ${browser} under ${WASM_CSP}`, (context) =>
      runInBrowser(context, { entry: "json-gatehouse", subject, browser, csp: WASM_CSP }));
  }

  test(`the ${subject} cases pass in workerd`, async (context) => {
    const source = `${runnerSource("json-gatehouse", subject)}
      export default { fetch: async (request) => Response.json(await runAll(request)) };`;
    const fetch = await startWorker(context, { source });
    const response = await fetch("/", { method: "POST", body: casesText(subject) });
    assertAllPassed(context, await response.json());
  });
}

for (const browser of BROWSERS) {
  test(`the plain JavaScript build passes the validate cases in ${browser} under ${STRICT_CSP}`, (context) =>
    runInBrowser(context, { entry: "json-gatehouse/js", subject: "validate", browser, csp: STRICT_CSP }));
}
