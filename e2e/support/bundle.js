import * as esbuild from "esbuild";
import { project, root } from "./project.js";

/** Wherever a file lies, "json-gatehouse" is the installed tarball. */
const fromTarball = {
  name: "from-tarball",
  setup(bundler) {
    bundler.onResolve({ filter: /^json-gatehouse(\/|$)/ }, ({ path, kind, resolveDir }) =>
      resolveDir === project() ? undefined : bundler.resolve(path, { kind, resolveDir: project() }),
    );
  },
};

/**
 * Bundles a file, or `{ source }` whose relative imports start at the repository's root, for the browser.
 * `options` are esbuild's. Returns the text of one ES module.
 */
export async function bundle(entry, { plugins = [], ...options } = {}) {
  const { outputFiles } = await esbuild.build({
    ...(entry.source
      ? { stdin: { contents: entry.source, resolveDir: root, loader: "jsx" } }
      : { entryPoints: [entry] }),
    absWorkingDir: root,
    nodePaths: [`${root}e2e/node_modules`],
    bundle: true,
    write: false,
    format: "esm",
    jsx: "automatic",
    logLevel: "silent",
    plugins: [...plugins, fromTarball],
    ...options,
  });
  return outputFiles[0].text;
}
