// The entry of every npm script. It must run before `npm ci` has, so it imports the tasks late.
import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { root, run, TaskError } from "./shell.js";

/** @type {Record<string, (args: string[]) => Promise<unknown>>} */
const tasks = {
  build: async () => (await import("./build/package.js")).buildPackage(),
  start: async () => (await import("./start.js")).start(),
  test: async (args) => (await import("./test.js")).test(args),
  lint: async (args) => (await import("./lint.js")).lint(args),
  format: async () => (await import("./lint.js")).format(),
  bench: async (args) => (await import("./bench.js")).bench(args),
  fuzz: async (args) => (await import("./fuzz.js")).fuzz(args),
};

function installPackages() {
  const installed = join(root, "node_modules/.package-lock.json");
  if (existsSync(installed) && statSync(installed).mtimeMs >= statSync(join(root, "package-lock.json")).mtimeMs) return;
  run("npm", ["install", "--ignore-scripts", "--include=dev", "--no-save"]);
}

const [name = "", ...args] = process.argv.slice(2);
try {
  installPackages();
  await tasks[name]?.(args);
} catch (error) {
  if (!(error instanceof TaskError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
}
