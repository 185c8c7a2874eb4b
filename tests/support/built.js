import "json-gatehouse/build";
import { RUNTIMES_OF_BUILT } from "../../tools/build/entries.js";

// The build offers its binary to all other entries (wasm/glue/binary.js). Then no runtime's own would be tested.
for (const key of Object.getOwnPropertySymbols(globalThis)) {
  if (key.description?.startsWith("json-gatehouse.binary.")) delete globalThis[key];
}

const runtimes = new Map();
for (const name of RUNTIMES_OF_BUILT) runtimes.set(`json-gatehouse/${name}`, await import(`json-gatehouse/${name}`));

/** What a built module exports. Unlike `import`, this is synchronous, and keeps none of thousands of modules. */
export function exportsOf({ code, runtime }) {
  const body = code
    .replace(`import { load } from "${runtime}";`, "")
    .replace(/^export \{/m, "return {")
    .replace(/^ {2}(\w+) as (.+),$/gm, "$2: $1,");
  return new Function("load", body)(runtimes.get(runtime).load);
}

/** An email, a pattern, an enum, bounds and a list. */
export const SIGN_UP = {
  type: "object",
  properties: {
    email: { type: "string", format: "email", title: "Email" },
    handle: { type: "string", pattern: "^[a-z][a-z0-9_]{2,15}$", title: "Handle" },
    plan: { enum: ["free", "team", "company"] },
    age: { type: "integer", minimum: 16, maximum: 130 },
    topics: { type: "array", items: { type: "string", maxLength: 30 }, maxItems: 5, uniqueItems: true },
  },
  required: ["email", "handle"],
  additionalProperties: false,
};
