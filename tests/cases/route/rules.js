// Each rule of the gate schema, with a state that it lets through and one that it stops.
import { gate, map, to } from "../../support/route-maps.js";

const opens = (more = {}) => ({ outcome: "open", gate: "g", reason: null, ...more });
const shut = (reason, outcome = "gatehouse", more = {}) => ({ outcome, gate: null, verdict: "FAIL", reason, ...more });
const justified = { bridge_justified: true };
const bridge = { ...to("b"), edge_type: "bridge", return_target: "owner" };
const service = { ...to("shop"), edge_type: "service_road" };

/** `fields` go into the one gate "g", or are the map's own if they have `gates`. */
const rule = (description, fields, ...pairs) => ({
  description,
  with: fields.gates ? fields : { gates: [gate("g", true, fields)] },
  tests: pairs.map(([state, expect]) => ({ description: JSON.stringify(state), state, expect })),
});

/** "g" wins in the first state; in the second, the priority does not speak for it. */
const priority = (description, winner, loser, state, otherState, otherwise = shut("tie")) =>
  rule(description, { gates: [loser, winner] }, [state, opens()], [otherState, otherwise]);

const contract = [
  rule(
    "input_states",
    { input_states: ["new"] },
    [{ state: "new" }, opens()],
    [{ state: "old" }, shut("no_gate_applies")],
    [{}, shut("missing_fact")],
  ),
  rule(
    "actor_scope",
    { actor_scope: "teacher" },
    [{ actor: "teacher" }, opens()],
    [{ actor: "ai" }, shut("no_gate_applies")],
  ),
  rule("actor_scope mixed", { actor_scope: "mixed" }, [{}, opens()]),
  rule(
    "required_keys",
    { required_keys: ["k", "key.l"] },
    [{ key: { k: true, l: true } }, opens({ verdict: "PASS" })],
    [{ key: { k: true } }, shut("missing_key")],
    [{ key: { k: true, l: "true" } }, shut("missing_key")],
    [{ k: true, l: true }, shut("missing_key")],
  ),
  rule(
    "one bounded condition warns, and two block",
    { required_keys: ["k", "l"] },
    [{ key: { k: true, l: "bounded" } }, opens({ verdict: "WARNING" })],
    [{ key: { k: true, l: true }, evidence: "bounded" }, opens({ verdict: "WARNING" })],
    [{ key: { k: "bounded", l: "bounded" } }, shut("too_bounded")],
  ),
  rule(
    "blocked_if",
    { blocked_if: ["fraud", "n > 5"] },
    [{ fraud: false, n: 1 }, opens()],
    [{ fraud: false, n: 6 }, shut("blocked_if")],
    [{ n: 1 }, shut("blocked_if")],
  ),
  rule("status active", { status: "active" }, [{}, opens()]),
  rule("status developing", { status: "developing" }, [{}, shut("no_gate_applies")]),
  rule("status proposed", { status: "proposed" }, [{}, shut("no_gate_applies")]),
  rule(
    "an owner class",
    to("team"),
    [{ owner: "b" }, opens({ destination: "b" })],
    [{ domain: "apples" }, opens({ destination: "a" })],
    [{}, shut("ambiguous_destination")],
  ),
  rule("destinations of one owner", to("a_desk", "a"), [{}, opens({ destination: "a_desk", owner: "a" })]),
  rule(
    "the destination owner",
    to("owner"),
    [{ owner: "a_desk" }, opens({ destination: "a" })],
    [{}, shut("no_destination")],
  ),
  rule("preserve", { ...to("b"), preserve: "the case" }, [
    { owner: "a" },
    opens({ destination: "b", owner: "a", preserve: "the case" }),
  ]),
];

const gatehouseRule = [
  rule(
    "state",
    {},
    [{ state: "known" }, opens()],
    [{ state: "unknown" }, shut("state_unknown", "gatehouse", { destination: "triage" })],
  ),
  rule(
    "owner",
    {},
    [{ owner: "a" }, opens()],
    [{ owner: null }, opens()],
    [{ owner: "unresolved" }, shut("owner_unresolved")],
    [{ owner: 7 }, shut("owner_unresolved")],
  ),
  rule("evidence", {}, [{ evidence: "clear" }, opens()], [{ evidence: "conflicted" }, shut("evidence_conflicted")]),
  rule(
    "several routes",
    { gates: [gate("g", "p"), gate("h", "q", to("b"))] },
    [{ p: true }, opens()],
    [{ p: true, q: true }, shut("tie")],
  ),
  rule(
    "a gate to the gatehouse still opens",
    { gates: [gate("g", true, { ...to("triage"), size: 9 }), gate("h", true)] },
    [{ state: "unknown" }, opens()],
    [{}, { gate: "h" }],
  ),
];

const blocks = [
  rule(
    "prescription",
    { ...to("triage"), prescriptive: true },
    [{ state: "weak" }, opens()],
    [{ state: "unknown" }, shut("state_unknown")],
    [{}, shut("prescription_without_state")],
  ),
  rule(
    "owner conflict",
    {},
    [{ owner_conflict: false }, opens()],
    [{ owner_conflict: true }, shut("owner_conflict", "validation", { destination: "review" })],
    [{ owner_conflict: "yes" }, shut("missing_fact")],
  ),
  rule(
    "evidence required",
    { evidence_required: true },
    [{ key: { evidence_sufficient: true } }, opens()],
    [{ key: { evidence_sufficient: false } }, shut("insufficient_evidence")],
    [{}, shut("insufficient_evidence")],
  ),
  rule(
    "hand-off by a bridge",
    bridge,
    [{ owner: "a", key: justified }, opens({ owner: "b", returnTarget: "a", edgeType: "bridge" })],
    [{ owner: "a" }, shut("unjustified_handoff")],
  ),
  rule(
    "hand-off by a road",
    {},
    [{ owner: "b", key: justified }, opens()],
    [{ owner: "triage" }, opens()],
    [{ owner: "b" }, shut("unjustified_handoff")],
  ),
  rule("a shared node is no hand-off", to("commons"), [{ owner: "b" }, opens({ owner: "b" })]),
  rule(
    "service",
    service,
    [{ service_intent: true, owner: "a" }, opens({ owner: "a" })],
    [{ service_intent: false }, shut("no_service_intent")],
    [{}, shut("no_service_intent")],
  ),
  rule(
    "duplicate canonical owner",
    {},
    [{ domain: "apples" }, opens()],
    [{ domain: "beans" }, shut("duplicate_owner", "validation")],
  ),
  rule("a bridge only borrows a domain", bridge, [{ owner: "a", domain: "apples", key: justified }, opens()]),
  rule(
    "private",
    to("vault"),
    [{ actor: "staff" }, opens()],
    [{ actor: "public" }, shut("private_destination", "stop")],
    [{}, shut("private_destination", "stop")],
  ),
  rule(
    "a return to a private owner",
    bridge,
    [{ owner: "vault", actor: "staff", key: justified }, opens({ returnTarget: "vault" })],
    [{ owner: "vault", actor: "public", key: justified }, shut("private_destination", "stop")],
  ),
  rule("return path", bridge, [{ owner: "a", key: justified }, opens()], [{ key: justified }, shut("missing_return")]),
  rule(
    "return road",
    { ...to("return_path"), edge_type: "return_road" },
    [{ owner: "b", return_path: ["a"] }, opens({ destination: "a", owner: "a", returnTarget: null })],
    [{ owner: "b" }, shut("missing_return")],
  ),
];

const held = { owner: "a", return_path: ["b"] };
const kept = { owner: "a", returnTarget: "b" };
const fallback = [
  rule(
    "no route is forced, and the owner stays",
    { open_if: "p" },
    [{ p: true, ...held }, opens(kept)],
    [{ p: false, ...held }, shut("no_gate_applies", "stay", { destination: "a", ...kept })],
  ),
  rule(
    "only those whom a private owner admits stay with it",
    { open_if: "p", blocked_if: true, fallback: "canonical_owner" },
    [{ p: false, owner: "vault", actor: "staff" }, shut("no_gate_applies", "stay", { destination: "vault" })],
    [{ p: false, owner: "vault" }, shut("no_gate_applies", "gatehouse", { destination: "triage", owner: "vault" })],
    [{ p: true, owner: "vault", actor: "public", key: justified }, shut("blocked_if")],
  ),
  rule("uncertainty goes to the gatehouse", { open_if: "p" }, [held, shut("missing_fact", "gatehouse", kept)]),
  rule(
    "an edge conflict goes to validation",
    {},
    [{ edge_conflict: false }, opens()],
    [{ edge_conflict: true, ...held }, shut("edge_conflict", "validation", kept)],
    [{ return_path: ["nowhere", "a"] }, shut("edge_conflict", "validation")],
  ),
  rule(
    "the portcullis stops",
    { conditions: { portcullis: "risk > 5" }, gates: [gate("g", true)] },
    [{ risk: 1 }, opens()],
    [{ risk: 9, state: "unknown", ...held }, shut("portcullis", "stop", { destination: null, ...kept })],
    [{}, shut("missing_fact")],
  ),
  rule("fallback: stop", { blocked_if: true, fallback: "stop" }, [held, shut("blocked_if", "stop", kept)]),
  rule(
    "fallback: canonical_owner",
    { blocked_if: true, fallback: "canonical_owner" },
    [held, shut("blocked_if", "stay", kept)],
    [{}, shut("blocked_if")],
  ),
  rule(
    "equal blocked gates take the most cautious fallback",
    { gates: ["gatehouse", "stop", "canonical_owner"].map((id) => gate(id, true, { blocked_if: true, fallback: id })) },
    [held, shut("blocked_if", "stop")],
  ),
];

const other = gate("h", true);
const priorities = [
  priority(
    "1: explicit intent",
    gate("g", "intent = buy OR p", { size: 9 }),
    other,
    { intent: "buy" },
    { p: true },
    { gate: "h" },
  ),
  priority("1: declared intents", gate("g", true, { intents: "buy" }), other, { intent: "buy" }, { intent: "ask" }),
  priority(
    "2: verified owner",
    gate("g", "owner = a OR p", { size: 9 }),
    other,
    { owner: "a" },
    { p: true },
    { gate: "h" },
  ),
  priority(
    "2: smallest",
    gate("g", "p"),
    gate("h", true, { input_states: "s", size: 2 }),
    { p: true, state: "s" },
    { state: "s" },
    { gate: "h" },
  ),
  priority(
    "3: state",
    gate("g", "state = s OR p", to("b")),
    other,
    { state: "s", owner: "a", key: justified },
    { p: true },
  ),
  priority(
    "4: same owner",
    gate("g", true),
    gate("h", true, { ...to("b"), reversible: true }),
    { owner: "a", key: justified, evidence: "bounded" },
    {},
  ),
  priority("5: reversible", gate("g", true, { reversible: true }), other, { evidence: "bounded" }, {}),
  priority("6: return", gate("g", true, { return_target: "owner" }), other, { owner: "a" }, {}, { gate: "h" }),
];

const step = { gate: "g", destination: "b", edgeType: "bridge", returnTarget: "a" };
const ready = { state: "s", owner: "a", key: { k: true, ...justified } };
const validation = [
  ["a sound step", {}, {}, "PASS"],
  ["without its gate", {}, { gate: null }, "PASS"],
  ["a bounded key", { key: { k: "bounded", ...justified } }, {}, "WARNING", "bounded"],
  ["input state", { state: "t" }, {}, "FAIL", "input_state"],
  ["required key", { key: justified }, {}, "FAIL", "missing_key"],
  ["no such destination", {}, { destination: "z" }, "FAIL", "no_destination"],
  ["another destination", {}, { destination: "commons" }, "FAIL", "destination_not_permitted"],
  ["owner boundary", { key: { k: true } }, {}, "FAIL", "unjustified_handoff"],
  ["another owner", {}, { owner: "a" }, "FAIL", "wrong_owner"],
  ["edge type", {}, { edgeType: "gate_road" }, "FAIL", "wrong_edge_type"],
  ["no return", {}, { returnTarget: null }, "FAIL", "missing_return"],
  ["another return", {}, { returnTarget: "b" }, "FAIL", "wrong_return"],
  ["service boundary", {}, { destination: "shop" }, "FAIL", "no_service_intent", "destination_not_permitted"],
  ["private boundary", {}, { destination: "vault" }, "FAIL", "private_destination", "destination_not_permitted"],
  ["no such gate", {}, { gate: "z" }, "FAIL", "unknown_gate"],
  ["a misspelt field", {}, { edge_type: "x" }, "FAIL", "invalid_transition"],
].map(([description, facts, change, verdict, ...codes]) => ({
  description,
  call: "checkTransition",
  with: { gates: [gate("g", true, { ...bridge, input_states: "s", required_keys: "k" })] },
  state: { ...ready, ...facts },
  transition: { ...step, ...change },
  expect: { verdict, reasons: codes.map((code) => ({ code })) },
}));

const at = (destination, owner, ...return_path) => ({ destination, journey: { $exactly: { owner, return_path } } });
const traversal = {
  call: "traverse",
  with: {
    gates: [
      gate("in", "go = in"),
      gate("over", "go = over", bridge),
      gate("out", "go = out", { ...to("commons"), return_target: "owner" }),
    ],
  },
  tests: [
    {
      description: "the return path lasts through hops and fallbacks",
      hops: [{ go: "in" }, { go: "over", key: justified }, {}, { go: "out" }, { go: "out" }, "back", "back", "back"],
      expect: [
        at("a", "a"),
        at("b", "b", "a"),
        at("triage", "b", "a"),
        at("commons", "b", "a", "b"),
        at("commons", "b", "a", "b"),
        at("b", "b", "a"),
        { ...at("a", "a"), edgeType: "return_road" },
        shut("missing_return", "stay"),
      ],
    },
    { description: "a bad state leaves the journey as it was", journey: held, hops: [5], expect: [at(null, "a", "b")] },
    {
      description: "a hop is no journey",
      journey: { journey: held },
      hops: [{ go: "in" }],
      expect: [shut("invalid_state", "stop")],
    },
  ],
};

export default {
  map,
  tests: Object.entries({ contract, gatehouseRule, blocks, fallback, priorities, validation, traversal }).map(
    ([description, tests]) => ({ description, tests }),
  ),
};
