import { after } from "node:test";
import * as playwright from "playwright-core";
import { chromium, firefox } from "../../tools/setup/debian.js";
import { serve } from "./server.js";

export { STRICT_CSP, WASM_CSP } from "./server.js";

// Neither browser may look up a host: all that the tests need is on 127.0.0.1.
const LAUNCHERS = {
  chromium: () =>
    playwright.chromium.launch({
      executablePath: chromium(),
      args: ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
    }),
  // This channel speaks WebDriver BiDi, so it needs no patched build. Playwright 1.66 sends a command that ESR lacks.
  firefox: () =>
    playwright.firefox.launch({
      channel: "moz-firefox",
      executablePath: firefox(),
      firefoxUserPrefs: { "network.dns.disabled": true },
    }),
};

export const BROWSERS = Object.keys(LAUNCHERS);

const launched = {};
after(() => Promise.allSettled(Object.values(launched).map(async (browser) => (await browser).close())));

/** A page that only loads main.js. */
export const BARE_PAGE =
  '<!doctype html><link rel="icon" href="data:,"><main></main><script type="module" src="./main.js"></script>';

/**
 * Opens a site (`files`, `folder`, `csp` and `base`, as for `serve`, or the test's own `url`), until the test ends.
 * `context` holds Playwright's options, such as `viewport`. Without a folder or an index.html, it is the bare page.
 * Returns `{ page, url, problems }`; `problems` gathers uncaught exceptions and console errors, CSP violations included.
 */
export async function openPage(test, { browser = "chromium", context = {}, path = "", ...site }) {
  const files = site.folder ? site.files : { "index.html": BARE_PAGE, ...site.files };
  const url = site.url ?? (await serve(test, { ...site, files }));
  launched[browser] ??= LAUNCHERS[browser]();
  const page = await (await launched[browser]).newPage(context);
  test.after(() => page.close());
  const problems = [];
  page.on("pageerror", (error) => problems.push(String(error)));
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  await page.goto(url + path, { timeout: 300_000 });
  return { page, url, problems };
}

/**
 * Opens a site whose script sets `globalThis.result`, to a value or a promise, and returns that. The work must be
 * the page's own, because the CSP does not bind code that Playwright evaluates. Any problem fails, unless it
 * matches `tolerate`.
 */
export async function resultOfPage(test, { tolerate, ...options }) {
  const { page, problems } = await openPage(test, options);
  const text = await page.evaluate(async () => JSON.stringify(await globalThis.result));
  if (text === undefined || problems.some((problem) => !tolerate?.test(problem)))
    throw new Error(`The page failed: ${problems.join("\n")}`);
  return JSON.parse(text);
}
