// Each wasm/src/NAME.ts is the entry json-gatehouse/NAME, and so is each locales/NAME.ts. It runs on the binary of that
// name in wasm/binaries.json, or else on "validate". The root, index.ts, runs on "full", and so does build.ts.
// The runtimes of built modules are entries too, each on the binary of its name.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../shell.js";

/** Of the entries that have no binary of their own. @param {string} entry */
const isAdapter = (entry) => entry !== "validate" && !entry.startsWith("locales/");

export const RUNTIMES_OF_BUILT = ["tiny", "small", "medium", "large"].flatMap((tier) => [
  `runtime-${tier}`,
  `runtime-${tier}-verdict`,
]);
/** They are handed a built module, which brings its own binary. */
export const BARE_ENTRIES = ["built", "late"];

/**
 * @param {string} entry
 * @returns {string} its file in wasm/src, without ".ts"
 */
export function sourceOf(entry) {
  if (!RUNTIMES_OF_BUILT.includes(entry)) return entry.replace(/^full\//, "");
  return entry.endsWith("-verdict") ? "built/verdict-runtime" : "built/runtime";
}

/** @returns {Record<string, string[]>} */
export function entriesByBinary() {
  const binaries = Object.keys(JSON.parse(readFileSync(join(root, "wasm/binaries.json"), "utf8")));
  const entries = readdirSync(join(root, "wasm/src"), { recursive: true, encoding: "utf8" }).flatMap(
    (file) => /^((?:locales\/)?[\w-]+)\.ts$/.exec(file)?.[1] ?? [],
  );
  const shared = entries.filter((entry) => !["index", "build", ...BARE_ENTRIES, ...binaries].includes(entry));
  const adapters = shared.filter(isAdapter);
  return {
    ...Object.fromEntries([...binaries, ...RUNTIMES_OF_BUILT].map((name) => [name, [name]])),
    validate: ["validate", ...shared],
    full: ["index", "build", ...adapters.map((adapter) => `full/${adapter}`)],
  };
}

/** @returns {string[]} the entries on the validate binary, each of which is also json-gatehouse/js/NAME */
export const validateEntries = () => entriesByBinary().validate ?? [];

export const adapterEntries = () => validateEntries().filter(isAdapter);
