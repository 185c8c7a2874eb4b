import { compile } from "json-gatehouse/validate";
import { seeded } from "../support/random.js";
import { ajv, sets, summarise, timeLibraries } from "./corpus.js";
import { report } from "./harness.js";

const random = seeded(10);
const decoder = new TextDecoder();

/** Makes one mistake somewhere in the value: a wrong type, a misspelt key or string, or a missing member. */
function spoil(parent) {
  const keys = Object.keys(parent);
  if (keys.length === 0) return;
  const key = random.pick(keys);
  const value = parent[key];
  if (typeof value === "object" && value !== null && random.chance(0.7)) return spoil(value);
  const mistake = random.below(4);
  if (mistake < 2 && !Array.isArray(parent)) {
    delete parent[key];
    if (mistake === 0) parent[`${key}s`] = value;
  } else {
    parent[key] = typeof value !== "string" ? "wrong" : mistake === 2 ? `${value}s` : 1;
  }
}

const results = sets.map(({ name, schema, texts }) => {
  const peer = ajv(schema, { allErrors: true });
  const spoilt = texts.flatMap((text) => {
    const value = JSON.parse(text);
    if (typeof value === "object") for (let count = 0; count < 3; count++) spoil(value);
    return peer(value) ? [] : [Buffer.from(JSON.stringify(value))];
  });
  const { validateJson } = compile(schema, { assertFormats: false });
  const times = timeLibraries(spoilt, {
    Gatehouse: [() => (bytes) => validateJson(bytes).errors[0].message.length > 0],
    Ajv: [() => (bytes) => !peer(JSON.parse(decoder.decode(bytes))) && peer.errors[0].message.length > 0],
  });
  return { name, times };
});

report("errors", {
  title: "Invalid bytes to all errors",
  method:
    "Each document gets three seeded mistakes (a wrong type, a misspelt key or string, a missing member), and is kept if " +
    "Ajv then rejects it. `validateJson` gives messages, suggestions, lines and columns; Ajv has `JSON.parse` and `allErrors`.",
  ...summarise(results, "Invalid bytes to all errors", { Ajv: ["Ajv"] }),
});
