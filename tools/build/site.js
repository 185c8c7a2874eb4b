// Builds web/playground into web/dist, a static site.
import { join } from "node:path";
import * as esbuild from "esbuild";
import { root } from "../shell.js";

const outdir = join(root, "web/dist");

/**
 * @param {number} port
 * @returns {Promise<string>} the page's address
 */
export async function serveSite(port) {
  const context = await esbuild.context({ entryPoints: [join(root, "web/playground/*")], outdir, bundle: true });
  const server = await context.serve({ host: "127.0.0.1", port, servedir: outdir });
  return `http://127.0.0.1:${server.port}/`;
}
