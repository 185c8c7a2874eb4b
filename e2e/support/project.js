// A user's project: a temporary folder with the package installed from `npm pack`'s tarball.
import { execFile, execFileSync } from "node:child_process";
import { readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { temporaryFolder } from "../../tests/support/folders.js";
import { root } from "../../tools/shell.js";

export { root, temporaryFolder };

/** Installs a tarball or a git URL in a folder that has a package.json. */
export function npmInstall(folder, source) {
  const flags = ["--prefer-offline", "--no-audit", "--no-fund", "--no-update-notifier"];
  execFileSync("npm", ["install", ...flags, source], { cwd: folder, stdio: "pipe" });
}

const tarballIn = (folder) =>
  join(
    folder,
    readdirSync(folder).find((file) => file.endsWith(".tgz")),
  );

function packAndInstall() {
  // The two folders above the project lend it the test-only packages, so that it has only ours itself.
  const outer = temporaryFolder({ "e2e/project/package.json": '{ "private": true, "type": "module" }' });
  symlinkSync(join(root, "node_modules"), join(outer, "node_modules"));
  symlinkSync(join(root, "e2e/node_modules"), join(outer, "e2e/node_modules"));
  const folder = join(outer, "e2e/project");
  const flags = ["--ignore-scripts", "--no-update-notifier", "--pack-destination", folder];
  execFileSync("npm", ["pack", ...flags], { cwd: root, stdio: "pipe" });
  npmInstall(folder, tarballIn(folder));
  return folder;
}

/** The project's folder. Child processes inherit it, so the e2e stage packs once for all its tests. */
export function project() {
  process.env.GATEHOUSE_E2E_PROJECT ??= packAndInstall();
  return process.env.GATEHOUSE_E2E_PROJECT;
}

export const tarball = () => tarballIn(project());

/** A path within the installed package. */
export const installed = (...path) => join(project(), "node_modules/json-gatehouse", ...path);

/** A new folder inside the project. Its files can import the package, and all that the two package.json files list. */
export const workspace = (files = {}) => temporaryFolder(files, project());

/** `import(specifier)` as the project sees it: `await importInstalled("json-gatehouse/validate")`. */
export function importInstalled(specifier) {
  const folder = workspace({ "import.js": `export * as module from ${JSON.stringify(specifier)};` });
  return import(pathToFileURL(join(folder, "import.js"))).then(({ module }) => module);
}

/** Runs a program and returns what it printed. If it fails, the error has its output. */
export async function execute(program, args, { env, ...options } = {}) {
  // With the test runner's variable, a Node child would report to it.
  const { NODE_TEST_CONTEXT: _, ...inherited } = process.env;
  try {
    const settings = { env: { ...inherited, NO_COLOR: "1", ...env }, maxBuffer: 2 ** 26, ...options };
    return (await promisify(execFile)(program, args, settings)).stdout;
  } catch (error) {
    error.message += error.stdout ?? "";
    throw error;
  }
}

/** Checks TypeScript files in a strict project, and returns what the compiler printed. */
export function checkTypes(files, options = {}) {
  const compilerOptions = { strict: true, module: "node16", noEmit: true, types: [], ...options };
  const cwd = workspace({ ...files, "tsconfig.json": JSON.stringify({ compilerOptions }) });
  return execute(join(root, "node_modules/.bin/tsc"), [], { cwd });
}
