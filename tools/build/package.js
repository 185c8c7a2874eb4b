// Builds dist/: every entry, once for each way of loading the core. "exports" in package.json picks among them.
// entries.js says which binary an entry runs on. The command is built from wasm/src/cli on the full binary.
// Dependencies stay imports; any other package is bundled.
import { createHash } from "node:crypto";
import { chmodSync, copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import * as esbuild from "esbuild";
import { root } from "../shell.js";
import { bundle } from "./bundle.js";
import { build, configureWasm, isQuick } from "./cmake.js";
import { commandFiles } from "./command.js";
import { BARE_ENTRIES, entriesByBinary, RUNTIMES_OF_BUILT, validateEntries } from "./entries.js";
import { emitTypes, generateBoundary } from "./types.js";

const dist = join(root, "dist");

/** By folder in dist/. @type {Record<string, import("./bundle.js").Runtime>} */
const RUNTIMES = {
  inline: { loader: "inline" },
  file: { loader: "file" },
  "file-require": { loader: "file-require" },
  node: { loader: "node" },
  require: { loader: "node" },
  workerd: { loader: "edge", wasmSuffix: "" },
  "edge-light": { loader: "edge", wasmSuffix: "?module" },
};

/** Jest's jsdom environment loads the CommonJS build, and hides these globals. */
const CODECS = 'import { Buffer } from "node:buffer"; import { TextDecoder, TextEncoder } from "node:util";';

/**
 * @param {string} path
 * @param {string} text
 */
function write(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

/**
 * @param {string} name the folder in dist/. Those whose name ends in "require" are CommonJS.
 * @param {string[]} entries
 * @param {import("./bundle.js").Binary} binary
 * @param {import("./bundle.js").Runtime} runtime
 */
async function emit(name, entries, binary, runtime) {
  const isCommonJs = name.endsWith("require");
  // esbuild shares code between ES modules only, so CommonJS is made from them, file by file.
  const toCommonJs = (/** @type {string} */ text) =>
    esbuild.transform(CODECS + text, { format: "cjs", platform: "node", minifyWhitespace: !isQuick() });
  const { outputFiles } = await bundle(".", entries, join(dist, name), binary, runtime);
  for (const { path, text } of outputFiles) {
    write(path, isCommonJs ? (await toCommonJs(text)).code : text);
  }
  if (isCommonJs) write(join(dist, name, "package.json"), '{ "type": "commonjs", "sideEffects": false }\n');
}

/** @param {import("./bundle.js").Binary} binary */
async function emitCommand(binary) {
  for (const { path, text } of await commandFiles(binary)) write(path, text);
  chmodSync(join(dist, "cli/gatehouse.js"), 0o755);
}

/**
 * @param {Parameters<typeof configureWasm>[0]} options
 * @param {string[]} targets
 * @returns {string} the folder with Emscripten's output
 */
function buildCore(options, targets) {
  const folder = configureWasm(options);
  build(folder, targets);
  return join(folder, "wasm");
}

/**
 * Where a server's script holds the binary, size matters little. There the largest runtime serves all built modules,
 * which spares the package its copies of the others.
 * @param {import("./bundle.js").Runtime} runtime
 * @param {Record<string, string[]>} entries by binary
 */
function entriesFor({ loader }, entries) {
  if (loader !== "node" || isQuick()) return entries;
  const others = Object.entries(entries).filter(([name]) => !RUNTIMES_OF_BUILT.includes(name));
  return { ...Object.fromEntries(others), "runtime-large": RUNTIMES_OF_BUILT };
}

/**
 * Node decodes the two smallest binaries sooner than it reads their files, so those are inside their scripts.
 * @param {import("./bundle.js").Runtime} runtime
 * @param {string} binary
 */
const runtimeFor = (runtime, binary) =>
  runtime.loader === "file" && /^runtime-(tiny|small)-verdict$/.test(binary) ? { loader: "node" } : runtime;

/**
 * A quick build links only the full binary, which then serves every entry.
 * @param {{ plainJs?: boolean }} [options] A quick build leaves out json-gatehouse/js, unless it is asked for.
 */
export async function buildPackage({ plainJs = !isQuick() } = {}) {
  const entries = isQuick() ? { full: Object.values(entriesByBinary()).flat() } : entriesByBinary();
  const names = Object.keys(entries);
  const folder = buildCore({}, ["abi", ...names.map((name) => `${name}_wasm`)]);
  const plainFolder = plainJs && buildCore({ plainJs }, ["validate_wasm", "runtime-large_wasm"]);
  generateBoundary(folder);
  rmSync(dist, { recursive: true, force: true });
  mkdirSync(dist);
  for (const name of names) copyFileSync(join(folder, `${name}.wasm`), join(dist, `${name}.wasm`));
  const fullBuild = createHash("sha256")
    .update(readFileSync(join(dist, "full.wasm")))
    .digest("hex")
    .slice(0, 16);

  await Promise.all([
    emitCommand({ name: "full", folder }),
    ...Object.entries(RUNTIMES).flatMap(([target, runtime]) => [
      ...Object.entries(entriesFor(runtime, entries)).map(([name, own]) =>
        emit(target, own, { name, folder, fullBuild }, runtimeFor(runtime, name)),
      ),
      ...BARE_ENTRIES.map((entry) => emit(target, [entry], { name: "full", folder }, runtime)),
    ]),
    ...(plainFolder
      ? ["js", "js-require"].flatMap((target) => [
          emit(target, validateEntries(), { name: "validate", folder: plainFolder }, { loader: "js" }),
          emit(
            target,
            ["runtime-large", "runtime-large-verdict"],
            { name: "runtime-large", folder: plainFolder },
            { loader: "js" },
          ),
        ])
      : []),
  ]);
  emitTypes();
}

/** @returns {Promise<string>} the path of the root entry, built for Node on the bindings under ASan and UBSan */
export async function buildSanitizedLibrary() {
  const folder = buildCore({ quick: true }, ["abi", "full_wasm", "sanitized"]);
  generateBoundary(folder);
  const outdir = join(folder, "sanitized-library");
  const { outputFiles } = await bundle(".", ["index"], outdir, { name: "sanitized", folder }, { loader: "file" });
  for (const { path, text } of outputFiles) write(path, text);
  return join(outdir, "index.js");
}
