import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../shell.js";

/**
 * @param {import("esbuild").Metafile} metafile of a bundle made in the project's root
 * @returns {string} the licence of the project, and of each package that the bundle contains
 */
export function licencesOf({ inputs }) {
  const packages = new Set(
    Object.keys(inputs).flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []),
  );
  return [".", ...[...packages].sort()]
    .map((folder) => {
      const read = (/** @type {string} */ file) => readFileSync(join(root, folder, file), "utf8");
      const { name, version, license } = JSON.parse(read("package.json"));
      const texts = readdirSync(join(root, folder)).filter((file) => /^licen[cs]e/i.test(file));
      return [`${name} ${version} (${license})`, ...texts.map(read)].join("\n\n");
    })
    .join(`\n${"-".repeat(80)}\n`);
}
