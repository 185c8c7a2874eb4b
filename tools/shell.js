import { spawnSync } from "node:child_process";
import { accessSync, constants } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

/** @type {string} */
export const root = fileURLToPath(new URL("..", import.meta.url));

/** Downloads live here, so that every clone shares them. @type {string} */
export const cacheFolder = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "json-gatehouse");

/** A failure whose message says all that the user needs: it is shown without a stack. */
export class TaskError extends Error {}

/**
 * Runs a program in the project's root, and fails if it does.
 * @param {string} program
 * @param {string[]} args
 * @param {import("node:child_process").SpawnSyncOptions} [options]
 * @returns {string} what it printed, if `stdio` is "pipe"
 */
export function run(program, args, options = {}) {
  const { status, error, stdout, stderr } = spawnSync(program, args, { cwd: root, stdio: "inherit", ...options });
  if (status !== 0) {
    const detail = error?.message ?? [stdout, stderr].filter(Boolean).join("\n");
    throw new TaskError(`Failed: ${program} ${args.slice(0, 8).join(" ")}\n${detail}`);
  }
  return String(stdout ?? "");
}

/**
 * @param {...string} names
 * @returns {string | undefined} the first of these programs that is on the PATH
 */
export function findProgram(...names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(isExecutable);
}

/** @param {string} path */
function isExecutable(path) {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** Runs a program of the installed packages. @param {string[]} args */
export const npx = (args) => run("npx", ["--no-install", ...args]);
