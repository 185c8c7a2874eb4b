import { createHash } from "node:crypto";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { cacheFolder, findProgram, root, run, TaskError } from "../shell.js";

/**
 * Installs tools/setup/NAME.yml once. The prefix is keyed by the pins, so a change of pins gets a new one.
 * @param {string} name
 * @returns {string} the environment's prefix
 */
export function condaEnvironment(name) {
  const file = join(root, "tools/setup", `${name}.yml`);
  const pins = readFileSync(file, "utf8").replace(/#.*\n/g, "");
  const prefix = join(cacheFolder, `${name}-${createHash("sha256").update(pins).digest("hex").slice(0, 12)}`);
  const finished = join(prefix, ".installed");
  if (existsSync(finished)) return prefix;

  const conda = findProgram("micromamba", "mamba", "conda") ?? process.env.MAMBA_EXE ?? process.env.CONDA_EXE;
  if (!conda) {
    throw new TaskError(
      "The C++ toolchain is installed with micromamba, mamba or conda, and none is on the PATH.\n" +
        "Get one: https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html",
    );
  }
  console.log(`Installing ${basename(file)} into ${prefix}`);
  rmSync(prefix, { recursive: true, force: true });
  run(conda, ["env", "create", "--yes", "--quiet", "--prefix", prefix, "--file", file]);
  writeFileSync(finished, "");
  return prefix;
}
