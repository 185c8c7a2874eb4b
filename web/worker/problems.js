// Problem details, as in RFC 9457.

const TITLES = {
  400: "Bad Request",
  401: "Unauthorized",
  403: "Forbidden",
  405: "Method Not Allowed",
  413: "Content Too Large",
  415: "Unsupported Media Type",
  422: "Unprocessable Content",
  502: "Bad Gateway",
};

const UNREADABLE = new Set(["malformed_json", "duplicate_key", "number_out_of_range", "depth_limit"]);

/**
 * @param {keyof typeof TITLES} status
 * @param {string} detail
 * @param {object} [extensions]
 * @param {Record<string, string>} [headers]
 */
export function problem(status, detail, extensions = {}, headers = {}) {
  return Response.json(
    { type: "about:blank", title: TITLES[status], status, detail, ...extensions },
    { status, headers: { "content-type": "application/problem+json", ...headers } },
  );
}

/**
 * The answer to a ticket that goes nowhere. It tells the client nothing of the map's gates or nodes.
 * @param {import("json-gatehouse").RouteDecision} decision
 */
export function refusal({ errors, reason }) {
  if (!errors) return problem(403, "This sender may not make this request.", { reason });
  return problem(errors.some(({ code }) => UNREADABLE.has(code)) ? 400 : 422, "The ticket is not valid.", {
    errors: errors.map(({ code, instanceLocation, message }) => ({ code, pointer: instanceLocation, detail: message })),
  });
}
