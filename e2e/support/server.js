import { readFile } from "node:fs/promises";
import { extname, join } from "node:path";
import { listen } from "../../tests/support/loopback.js";

/** WebAssembly may be compiled; JavaScript may not. */
export const WASM_CSP = "script-src 'self' 'wasm-unsafe-eval'";
/** Neither may. */
export const STRICT_CSP = "script-src 'self'";

const TYPES = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".json": "application/json",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/**
 * Serves `files` (`{ "index.html": text }`), then `folder`, under the path `base`, until the test ends.
 * Returns the address.
 */
export async function serve(test, { files = {}, folder, csp = WASM_CSP, base = "/" }) {
  async function read(path) {
    if (!path.startsWith(base)) return undefined;
    const name = path.slice(base.length);
    return files[name] ?? (folder && (await readFile(join(folder, name)).catch(() => undefined)));
  }
  const origin = await listen(test, async (request, response) => {
    const path = new URL(request.url, "http://127.0.0.1").pathname.replace(/\/$/, "/index.html");
    const body = await read(path);
    response.writeHead(body !== undefined ? 200 : path === "/favicon.ico" ? 204 : 404, {
      "content-type": TYPES[extname(path)] ?? "application/octet-stream",
      "content-security-policy": csp,
    });
    response.end(body);
  });
  return origin + base;
}
