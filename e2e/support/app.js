// The small application that each runtime and bundler is given, and what it must answer.

const CHECK = `
  function check() {
    const validator = compile({ properties: { email: { format: "email" }, age: { minimum: 18 } } });
    const router = createRouter({
      gatehouse: "triage",
      nodes: [{ id: "triage" }, { id: "billing" }],
      gates: [{ gate_id: "refunds", open_if: "topic = refund", permitted_destinations: ["billing"], edge_type: "gate_road" }],
    });
    return {
      valid: validator.isValid({ email: "zoe@example.com", age: 30 }),
      errors: validator.validateJson('{"name": "Zoë", "age": 17}').errors.map((error) => error.instanceLocation),
      destination: router.route({ topic: "refund" }).destination,
    };
  }`;

export const EXPECTED = { valid: true, errors: ["/age"], destination: "billing" };

/** An ES module that uses both binaries, and ends with `ending`, which calls `check()`. */
export const app = (ending, { validate = "json-gatehouse/validate", full = "json-gatehouse" } = {}) => `
  import { compile } from "${validate}";
  import { createRouter } from "${full}";
  ${CHECK}
  ${ending}`;

export const commonJsApp = (ending, { validate = "json-gatehouse/validate" } = {}) => `
  const { compile } = require("${validate}");
  const { createRouter } = require("json-gatehouse");
  ${CHECK}
  ${ending}`;

export const PRINT = "console.log(JSON.stringify(check()));";
export const SHOW = "globalThis.result = check();";
export const RESPOND = "export default { fetch: () => Response.json(check()) };";
