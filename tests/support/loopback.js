import { once } from "node:events";
import { createServer } from "node:http";

/** Serves on a free loopback port until the test ends. Returns the origin. */
export async function listen(test, respond) {
  const server = createServer(respond);
  // A server that closes an idle connection races with the client that is about to use it.
  server.keepAliveTimeout = 0;
  await once(server.listen(0, "127.0.0.1"), "listening");
  test.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}
