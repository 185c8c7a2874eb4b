import { documentOf, fails, gives } from "../../support/openapi.js";

const get = (operationId, more) => ({ get: { operationId, ...more } });
const paths = {
  "/": get("root"),
  "/users/{id}": { ...get("user"), delete: { operationId: "remove" } },
  "/users/me": get("me"),
  "/users/me/keys": get("keys"),
  "/users/{id}/posts": get("posts"),
  "/files/{name}": get("file"),
  "/files/{name}.{type}": get("typed"),
  "/files/{name}:copy": { post: { operationId: "copy" } },
  "/compare/{base}...{head}": get("compare"),
  "/tags/{name}": get("tag"),
  "/tags/{id}": { put: {} },
  "/café": get("cafe"),
};

const finds = (url, operationId, params = {}, method = "GET") => ({
  description: `${method} ${url}`,
  request: { method, url },
  expect: { operationId, ...gives("path", params) },
});
const misses = (url) => ({
  description: url,
  url,
  expect: { operationId: null, ...fails("path", "not_found", {}, 404) },
});
const refuses = (url) => ({ description: JSON.stringify(url), url, expect: fails("path", "malformed_url") });
const onServers = (description, servers, tests, options) => ({
  description,
  document: documentOf(paths, { servers }),
  tests,
  options,
});

export default [
  {
    description: "paths",
    document: documentOf(paths),
    tests: [
      finds("/", "root"),
      finds("https://example.com", "root"),
      finds("http://example.com:8080/users/7?a=/b", "user", { id: "7" }),
      finds("/users/me", "me"),
      // A URL is read 16 bytes at a time.
      ...[8, 9, 10, 15, 16, 17, 32].flatMap((length) => {
        const id = "a".repeat(length);
        return [
          finds(`/users/${id}/posts`, "posts", { id }),
          finds(`/users/${id}?${id}=/posts`, "user", { id }),
          refuses(`/users/${id}/..`),
          refuses(`/users/${id}\\`),
          refuses(`/users/7?${id}#`),
        ];
      }),
      finds("/users/me/posts", "posts", { id: "me" }),
      finds("/users/a%2Fb%20+%C3%A9%2541", "user", { id: "a/b +é%41" }),
      finds("/users/é", "user", { id: "é" }),
      finds("/users/...", "user", { id: "..." }),
      finds("/users/.hidden", "user", { id: ".hidden" }),
      finds("/files/a", "file", { name: "a" }),
      finds("/files/a.tar.gz", "typed", { name: "a.tar", type: "gz" }),
      finds("/files/a.", "file", { name: "a." }),
      finds("/files/a:copy", "copy", { name: "a" }, "POST"),
      finds("/compare/v1.0...main", "compare", { base: "v1.0", head: "main" }),
      finds("/tags/a", "PUT /tags/{id}", { id: "a" }, "PUT"),
      finds("/caf%c3%a9", "cafe"),
      finds("/%75sers/7", "user", { id: "7" }),
      finds("/users/7", "user", { id: "7" }, "HEAD"),
      finds("/users/7", "remove", { id: "7" }, "delete"),
      ...["/users", "/users/", "/users/7/", "//users/7", "/users//posts", "/Users/7", "/compare/...b"].map(misses),
      ...["/users/..", "/users/./posts", "/users/%2e%2E", "/users/..%2Fadmin", "/users/a%5C..%5Cb", "/users/..;a"].map(
        refuses,
      ),
      ...["/users/%", "/users/%4", "/users/%zz", "/users/%C0%AF", "/users/%00", "/users/a\\b", "/users/a b"].map(
        refuses,
      ),
      ...["/users/7#a", "/users/7?a#b", "/users/7?a\tb", "users/7", "*", "http:///users/7", "http://a\\b/users/7"].map(
        refuses,
      ),
      ...["/users/%6De", "/files/a%2Etxt"].map(refuses),
      {
        description: "another method",
        request: { method: "PATCH", url: "/users/7" },
        expect: { allow: ["GET", "DELETE"], ...fails("method", "method_not_allowed", {}, 405) },
      },
      {
        description: "an unknown method",
        request: { method: "PROPPATCH", url: "/tags/a" },
        expect: { status: 405, allow: ["GET", "PUT"] },
      },
      {
        description: "a concrete path hides a template",
        request: { method: "DELETE", url: "/users/me" },
        expect: { status: 405, allow: ["GET"] },
      },
      {
        description: "the template and the method are told",
        url: "/users/7",
        expect: { method: "GET", path: "/users/{id}" },
      },
    ],
  },
  onServers(
    "base paths",
    [{ url: "https://example.com/v1/" }, { url: "/beta" }, { url: "example.com/old" }],
    [
      finds("/v1/users/me", "me"),
      finds("http://localhost/beta/users/7", "user", { id: "7" }),
      finds("/old/users/me", "me"),
      finds("/v1", "root"),
      finds("/v1/", "root"),
      misses("/users/me"),
      misses("/v1users/me"),
    ],
  ),
  onServers(
    "variables",
    [
      {
        url: "{scheme}://{region}.example.com:{port}/{version}/{tenant}",
        variables: {
          scheme: { default: "https" },
          region: { default: "eu" },
          port: { default: "443" },
          version: { default: "v1", enum: ["v1", "v2"] },
          tenant: { default: "demo" },
        },
      },
      { url: "{origin}", variables: { origin: { default: "https://example.com/a/b" } } },
    ],
    [finds("/v2/acme/users/7", "user", { id: "7" }), finds("/a/b/users/me", "me"), misses("/v3/acme/users/7")],
  ),
  onServers("the option replaces them", [{ url: "/v1" }], [finds("/api/users/me", "me"), misses("/v1/users/me")], {
    servers: ["/api"],
  }),
  {
    description: "the servers of a path and of an operation",
    document: documentOf(
      { "/a": { servers: [{ url: "/p" }], ...get("a"), put: { operationId: "b", servers: [{ url: "/o" }] } } },
      { servers: [{ url: "/r" }] },
    ),
    tests: [finds("/p/a", "a"), finds("/o/a", "b", {}, "PUT"), misses("/r/a")],
  },
];
