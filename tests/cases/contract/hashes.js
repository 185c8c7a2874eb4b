// The expected hashes come from Node's crypto over an independent RFC 8785 package.
import { createHash } from "node:crypto";
import canonicalize from "canonicalize";
import { seeded } from "../../support/random.js";
import { randomJson } from "../../support/random-json.js";

const random = seeded(8785);

// The purpose's length takes the text past every place in a block of SHA-256.
export default Array.from({ length: 300 }, (_, index) => {
  const contract = {
    structure: [index < 130 ? 1 : randomJson(random)],
    purpose: "p".repeat(index + 1),
    constraints: [],
  };
  const hash = `sha256:${createHash("sha256").update(canonicalize(contract)).digest("hex")}`;
  return { description: `hash ${index}`, contract, expect: { hash } };
});
