// Builds dist/cli, as CommonJS, which Node starts much sooner than a graph of ES modules. Parsing is most of the start,
// so one file holds what `validate --schema` needs, and all else is in files that are read when they are used.
import { builtinModules } from "node:module";
import { join, relative } from "node:path";
import * as esbuild from "esbuild";
import { root } from "../shell.js";
import { bundle } from "./bundle.js";
import { isQuick } from "./cmake.js";
import { licencesOf } from "./licences.js";

const folder = join(root, "dist/cli");

/** @type {esbuild.CommonOptions} */
const COMMON_JS = {
  format: "cjs",
  supported: { "dynamic-import": false },
  define: { "import.meta.url": "importMetaUrl" },
};
const META_URL = 'const importMetaUrl=require("node:url").pathToFileURL(__filename).href;';

/**
 * Makes each part that is loaded later import all of main.ts, which then lies in one chunk, not dozens.
 * @type {esbuild.Plugin}
 */
const wholeMain = {
  name: "whole-main",
  setup(bundler) {
    bundler.onResolve({ filter: /^#main$/ }, () => ({ path: join(root, "wasm/src/cli/main.ts"), sideEffects: true }));
    bundler.onResolve({ filter: /^\./ }, ({ path, resolveDir, kind }) =>
      kind === "dynamic-import" ? { path: relative(root, join(resolveDir, path)), namespace: "later" } : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: "later" }, ({ path }) => ({
      contents: `import "#main"; export * from ${JSON.stringify(`./${path}`)};`,
      resolveDir: root,
    }));
  },
};

/**
 * Leaves each library to a file of its own, and notes it in `libraries` under that file's name.
 * @param {Record<string, string>} libraries
 * @returns {esbuild.Plugin}
 */
const librariesApart = (libraries) => ({
  name: "libraries-apart",
  setup(bundler) {
    bundler.onResolve({ filter: /^[@\w][^:]*$/ }, ({ path, kind }) => {
      if (kind === "entry-point") return undefined;
      const name = `_${path.replace(/\W/g, "-")}`;
      libraries[name] = path;
      return { path: `./${name}.js`, external: true };
    });
  },
});

/**
 * @param {import("./bundle.js").Binary} binary
 * @returns {Promise<{ path: string, text: string }[]>}
 */
export async function commandFiles(binary) {
  /** @type {Record<string, string>} */
  const libraries = {};
  const plugins = [librariesApart(libraries), wholeMain];
  const modules = await bundle("cli", ["gatehouse"], folder, binary, { loader: "file-require" }, { plugins });
  // esbuild shares code between ES modules only, so CommonJS is made from them, file by file.
  const own = modules.outputFiles.map(async ({ path, text }) => {
    const banner = `"use strict";${text.includes("import.meta.url") ? META_URL : ""}`;
    return { path, text: (await esbuild.transform(text, { ...COMMON_JS, banner, minifyWhitespace: !isQuick() })).code };
  });
  const theirs = await esbuild.build({
    ...COMMON_JS,
    banner: { js: `"use strict";${META_URL}` },
    absWorkingDir: root,
    entryPoints: libraries,
    outdir: folder,
    // The build of yaml for Node reads an environment variable at every token.
    platform: "neutral",
    mainFields: ["module", "main"],
    external: builtinModules.flatMap((name) => [name, `node:${name}`]),
    target: "es2022",
    bundle: true,
    minify: true,
    write: false,
    metafile: true,
  });
  return [
    ...(await Promise.all(own)),
    ...theirs.outputFiles,
    { path: join(folder, "package.json"), text: '{ "type": "commonjs" }\n' },
    { path: join(folder, "LICENSES.txt"), text: licencesOf(theirs.metafile) },
  ];
}
