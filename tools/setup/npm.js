import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { run } from "../shell.js";

/** Installs what the folder's lock file lists, unless that is done. @param {string} folder */
export function installPackages(folder) {
  const installed = join(folder, "node_modules/.package-lock.json");
  const lock = join(folder, "package-lock.json");
  if (existsSync(installed) && statSync(installed).mtimeMs >= statSync(lock).mtimeMs) return;
  const flags = ["--ignore-scripts", "--include=dev", "--no-save", "--prefer-offline", "--no-audit", "--no-fund"];
  run("npm", ["install", ...flags], { cwd: folder });
}
