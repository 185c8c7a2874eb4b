// A plain object goes to the core as a list of numbers, which often settle the decision without any condition being
// judged (core/route/choose/decision_table.hpp). The same state as text always takes the general way.
import assert from "node:assert/strict";
import { test } from "node:test";
import { createRouter } from "json-gatehouse";
import { seeded } from "../../support/random.js";

const NODES = [
  { id: "triage" },
  { id: "desk" },
  { id: "other_desk", owns: "billing" },
  { id: "library", shared: true },
  { id: "vault", private: true, admits: ["staff"] },
  { id: "shop", service: true },
];
const RARE_FIELDS = [
  { blocked_if: "f0 = v0" },
  { status: "proposed" },
  { required_keys: ["pass"] },
  { evidence_required: true },
  { input_states: ["calm"] },
  { preserve: "draft" },
  { return_target: "other_desk" },
  { permitted_destinations: ["desk", "library"] },
  { permitted_destinations: "shop", edge_type: "service_road" },
  { permitted_destinations: "library" },
  { permitted_destinations: "owner" },
  { permitted_destinations: "vault", actor_scope: ["staff"] },
];
const OWN_FACTS = [
  { portcullis: true },
  { owner_conflict: true },
  { edge_conflict: true },
  { owner: "other_desk" },
  { state: "unknown" },
  { evidence: "bounded" },
  { return_path: ["other_desk"] },
  { state: "calm", actor: "staff", key: { pass: true } },
];
const RARE_MEMBERS = [
  ...OWN_FACTS,
  ...OWN_FACTS.map((route) => ({ route })),
  { route: "v0" },
  { service_intent: true },
  { domain: "billing" },
  { intent: "buy" },
];

function example(random, gateCount, factCount) {
  const values = 2 + random.below(Math.ceil(3 * Math.sqrt(gateCount)));
  const priorities = random.pick([1, 3, 1000]);
  const oddity = random.pick([0, 0.03, 0.2]);
  const fact = () => `f${random.below(factCount)}`;
  const word = () => `v${random.below(values)}`;
  const comparison = () =>
    random.chance(oddity)
      ? random.pick([
          `${fact()} = 1`,
          `${fact()} IN [${word()}, 1, null]`,
          `${fact()} EXISTS`,
          `(${fact()} = ${word()} OR ${fact()} = ${word()})`,
          `NOT (${fact()} = ${word()} AND ${fact()} = ${word()})`,
          `NOT (${fact()} = ${word()} OR named)`,
          `f0 STARTS WITH "v1"`,
          "named",
          "amount > 1",
        ])
      : random.pick([`${fact()} = ${word()}`, `${fact()} = ${word()}`, `${fact()} IN [${word()}, ${word()}]`]);
  const gates = Array.from({ length: gateCount }, (_, index) => ({
    gate_id: `g${index}`,
    open_if: [comparison(), comparison(), ...random.list(1, () => `${fact()} != ${word()}`)].join(" AND "),
    priority: random.below(priorities),
    permitted_destinations: "desk",
    ...(random.chance(oddity) && random.pick(RARE_FIELDS)),
  }));
  if (random.chance(0.3)) gates.push({ gate_id: "rest", open_if: true, priority: -1, permitted_destinations: "desk" });
  const conditions = { named: `${fact()} = ${word()}`, ...(random.chance(0.05) && { portcullis: "f0 = v1" }) };
  const context = random.pick(["route", ""]);
  const value = () => (random.chance(0.03) ? random.pick([undefined, null, 1, true, "", "other", ["v0"]]) : word());
  const state = () => ({
    ...Object.fromEntries(Array.from({ length: factCount }, (_, index) => [`f${index}`, value()])),
    amount: random.below(4),
    ...(random.chance(0.2) && random.pick(RARE_MEMBERS)),
  });
  return { map: { format_version: 2, context, gatehouse: "triage", nodes: NODES, conditions, gates }, state };
}

test("a state gets the same decision as an object and as text", () => {
  let opened = 0;
  for (let seed = 0; seed < 400; seed++) {
    const random = seeded(seed);
    // The sizes lie around the ends of the table's words.
    const gateCount = random.pick([1, 3, 10, 10, 63, 64, 65, 128, 129, 192, 300]);
    const { map, state } = example(random, gateCount, random.pick([2, 4, 4, 10, 63]));
    const router = createRouter(map);
    for (let round = 0; round < 100; round++) {
      const text = JSON.stringify(state());
      const decision = router.route(JSON.parse(text));
      assert.deepEqual(decision, router.routeTrustedJson(text), `seed ${seed}: ${text}`);
      if (decision.gate) opened++;
    }
  }
  assert.ok(opened > 10_000, `only ${opened} opened`);
});

test("each literal of a very long list is told from other strings", () => {
  const words = Array.from({ length: 33_000 }, (_, index) => `w${index}`);
  const router = createRouter({
    format_version: 2,
    gatehouse: "triage",
    gates: [{ gate_id: "listed", open_if: `word IN [${words.join(", ")}]`, permitted_destinations: "desk" }],
  });
  for (const word of words) {
    assert.equal(router.route({ word }).gate, "listed");
    assert.equal(router.route({ word: `x${word.slice(1)}` }).gate, null);
  }
});
