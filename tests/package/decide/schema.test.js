import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import Ajv from "ajv/dist/2020.js";
import { checkDecisionGate, compile } from "json-gatehouse";
import { example } from "../../support/examples.js";
import { seeded } from "../../support/random.js";

const schema = JSON.parse(readFileSync("schemas/decision-gate.schema.json", "utf8"));
const sound = example("ticket-triage.gate.json");
const VALUES = [undefined, null, true, "", "x", "enum", "custom", "human", -1, 0, 0.5, 1, 2, [], [""], ["x"], [1], {}];
const NEW_KEYS = ["other", "labels", "requires_world_knowledge", "deterministic_fallback_available"];

function mutated(random) {
  const definition = structuredClone(sound);
  let parent = definition;
  for (;;) {
    const key = Array.isArray(parent) || random.chance(0.9) ? random.pick(Object.keys(parent)) : random.pick(NEW_KEYS);
    if (typeof parent[key] !== "object" || random.chance(0.2)) {
      parent[key] = random.pick(VALUES);
      return JSON.parse(JSON.stringify(definition));
    }
    parent = parent[key];
  }
}

test("another validator reads the definition's schema alike, and checkDecisionGate refuses whatever it does", () => {
  const theirs = new Ajv({ strict: false }).compile(schema);
  const ours = compile(schema);
  const random = seeded(1);
  let valid = 0;
  for (let round = 0; round < 2000; round++) {
    const definition = mutated(random);
    assert.equal(ours.isValid(definition), theirs(definition), JSON.stringify(definition));
    if (theirs(definition)) valid++;
    else assert.equal(checkDecisionGate(definition).valid, false);
  }
  assert.ok(valid > 100 && valid < 1900);
});
