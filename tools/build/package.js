// Builds dist/: each entry, once for each way of loading its binary.
import { copyFileSync, mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import * as esbuild from "esbuild";
import { root, run } from "../shell.js";
import { build, configureWasm } from "./cmake.js";

const dist = join(root, "dist");
const BINARY_OF_ENTRY = { index: "full", validate: "validate" };

/** The module "#binary" for each kind of runtime. @type {Record<string, (name: string, folder: string) => string>} */
const LOADERS = {
  inline: (name, folder) => `
    import bytes from ${JSON.stringify(join(folder, `${name}.wasm`))};
    export const compiledModule = () => new WebAssembly.Module(bytes);
    export const isEdge = false;`,
  workerd: (name) => `
    import module from "../${name}.wasm";
    export const compiledModule = () => module;
    export const isEdge = true;`,
};

/**
 * @param {string} source
 * @returns {esbuild.Plugin}
 */
function binaryModule(source) {
  return {
    name: "binary",
    setup(bundler) {
      bundler.onResolve({ filter: /^#binary$/ }, () => ({ path: "binary", namespace: "binary" }));
      bundler.onResolve({ filter: /^\.\.\/\w+\.wasm$/ }, ({ path }) => ({ path, external: true }));
      bundler.onLoad({ filter: /./, namespace: "binary" }, () => ({ contents: source, resolveDir: root }));
    },
  };
}

export async function buildPackage() {
  const buildFolder = configureWasm();
  build(buildFolder);
  const folder = join(buildFolder, "wasm");
  rmSync(dist, { recursive: true, force: true });
  mkdirSync(dist);
  for (const [entry, name] of Object.entries(BINARY_OF_ENTRY)) {
    copyFileSync(join(folder, `${name}.wasm`), join(dist, `${name}.wasm`));
    const glue = `export { default as instantiate } from ${JSON.stringify(join(folder, `${name}.js`))};`;
    for (const [runtime, loader] of Object.entries(LOADERS)) {
      await esbuild.build({
        entryPoints: [join(root, "wasm/src", `${entry}.ts`)],
        outfile: join(dist, runtime, `${entry}.js`),
        bundle: true,
        format: "esm",
        target: "es2022",
        minify: !process.env.GATEHOUSE_QUICK,
        loader: { ".wasm": "binary" },
        plugins: [binaryModule(glue + loader(name, folder))],
        logLevel: "warning",
      });
    }
  }
  run(process.execPath, [join(root, "node_modules/typescript/bin/tsc"), "-p", "wasm"]);
}
