import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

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
 * Serves `files` (`{ "index.html": text }`), then `folder`, on a free loopback port under the path `base`.
 * Returns `{ url, close }`.
 */
export async function serve({ files = {}, folder, csp = WASM_CSP, base = "/" }) {
  async function read(path) {
    if (!path.startsWith(base)) return undefined;
    const name = path.slice(base.length);
    return files[name] ?? (folder && (await readFile(join(folder, name)).catch(() => undefined)));
  }
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, "http://127.0.0.1").pathname.replace(/\/$/, "/index.html");
    const body = await read(path);
    response.writeHead(body !== undefined ? 200 : path === "/favicon.ico" ? 204 : 404, {
      "content-type": TYPES[extname(path)] ?? "application/octet-stream",
      "content-security-policy": csp,
    });
    response.end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}${base}`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
