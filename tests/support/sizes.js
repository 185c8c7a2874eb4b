import { gzipSync } from "node:zlib";
import * as esbuild from "esbuild";

const CONDITIONS = { browser: ["module"], workerd: ["workerd"] };

/** The bytes that an entry adds to an application, minified and gzipped, WebAssembly included. */
export async function gzippedSize(entry, runtime, resolveDir) {
  const { outputFiles } = await esbuild.build({
    stdin: { contents: `export * from "${entry}";`, resolveDir },
    conditions: CONDITIONS[runtime],
    loader: { ".wasm": "copy" },
    outdir: "unwritten",
    format: "esm",
    bundle: true,
    minify: true,
    logLevel: "error",
    write: false,
  });
  return outputFiles.reduce((sum, { contents }) => sum + gzipSync(contents, { level: 9 }).length, 0);
}
