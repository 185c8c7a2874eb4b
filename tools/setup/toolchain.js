import { delimiter, dirname, join } from "node:path";
import { cacheFolder, root, run } from "../shell.js";
import { condaEnvironment } from "./conda.js";

/** @returns {string} the prefix of the C++ toolchain, which is installed if need be */
export function toolchain() {
  return condaEnvironment("environment");
}

/**
 * Runs one of the toolchain's programs. Only these see its PATH: it brings a Node of its own, and the
 * tests must run on the user's.
 * @param {string} program
 * @param {string[]} args
 * @param {import("node:child_process").SpawnSyncOptions} [options]
 * @returns {string}
 */
export function runTool(program, args, options = {}) {
  const bin = join(toolchain(), "bin");
  const env = {
    ...process.env,
    PATH: [bin, dirname(process.execPath), process.env.PATH].join(delimiter),
    EM_BINARYEN_ROOT: condaEnvironment("binaryen"),
    CCACHE_DIR: join(cacheFolder, "ccache"),
    CCACHE_BASEDIR: root,
    CCACHE_NOHASHDIR: "1",
  };
  return run(join(bin, program), args, { env, ...options });
}
