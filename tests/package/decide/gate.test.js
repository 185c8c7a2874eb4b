// What only JavaScript can hand to a gate: iterators, signals, clocks and values that JSON cannot hold.
import assert from "node:assert/strict";
import { getEventListeners } from "node:events";
import { test } from "node:test";
import { calibrate, createDecisionGate, DefinitionError, evaluate } from "json-gatehouse";
import { gateFor, LABELS, simulatedLog, TWO_MODELS } from "../../support/decision-logs.js";

const definition = gateFor(LABELS, 0.9);
const gate = createDecisionGate(definition, { threshold: 0.9 });
const sure = { label: "a", confidence: 1 };
const codesOf = ({ reasons }) => reasons.map(({ code }) => code);
const hang = () => new Promise(() => {});

test("what JSON cannot hold is never accepted, and never throws", () => {
  const broken = {
    label: "a",
    get confidence() {
      throw new Error("no");
    },
  };
  const confidences = [Number.NaN, Number.POSITIVE_INFINITY, 1n, Object(1), () => 1];
  const answers = [undefined, new Map(), Promise.resolve(sure), broken, Object.create(sure)];
  for (const answer of [...answers, ...confidences.map((confidence) => ({ label: "a", confidence }))]) {
    assert.equal(gate.decide(answer).outcome, "escalate");
  }
  for (const latencyMs of [Number.NaN, "1"]) {
    assert.deepEqual(codesOf(gate.decide(sure, { latencyMs })), ["impossible_latency"]);
  }
  assert.deepEqual(gate.decide(Object.assign(Object.create({ slots: { unchecked: 1 } }), sure)).slots, {});
  const cyclic = { ...sure };
  cyclic.self = cyclic;
  assert.equal(gate.decide(cyclic).outcome, "accept");
});

test("an accepted decision has only the slots that were checked", () => {
  const slots = ["stated", "empty", "inherited"].map((name) => ({ name, type: "integer", required: false }));
  const answer = { ...sure, slots: Object.assign(Object.create({ inherited: "text" }), { stated: 1, empty: null }) };
  const decision = createDecisionGate({ ...definition, slots }, { threshold: 0.9 }).decide(answer);
  answer.slots.stated = "changed";
  assert.deepEqual(decision.slots, { stated: 1 });
});

test("a list of targets has a limit", () => {
  const withTargets = (count) => ({
    ...definition,
    escalation_policy: { allow_abstain: true, targets: Array(count).fill("llm") },
  });
  assert.equal(createDecisionGate(withTargets(64), { threshold: 1 }).decide(sure, { tier: 64 }).outcome, "accept");
  assert.throws(() => createDecisionGate(withTargets(65), { threshold: 1 }), /at most 64/);
});

test("misspelt options are refused by name", () => {
  assert.throws(() => gate.decide(sure, { latency: 1 }), /latency/);
  assert.throws(() => createDecisionGate(definition, { threshold: 1 }, { callback: {} }), /callback/);
  assert.throws(() => calibrate(definition, [], { fallback_cost: 1 }), /fallback_cost/);
});

test("a callback gets the answer and the input, and may use the library", async () => {
  const seen = [];
  const quoted = (answer, input) =>
    seen.push(answer) > 0 && gate.decide(sure).label === "a" && input.includes(answer.slots.é);
  const make = (callback) =>
    createDecisionGate(
      {
        ...definition,
        slots: [{ name: "é", type: "string", required: true }],
        constraints: [{ kind: "custom", description: "Quoted" }],
      },
      { threshold: 0, constraints: [{ constraint: 0, callback: "quoted" }] },
      { callbacks: { quoted: callback } },
    );
  const answer = { ...sure, slots: { é: "ü7" } };
  assert.deepEqual(make(quoted).decide({ ...answer, cost: 1 }, { input: "order ü7" }).slots, answer.slots);
  assert.deepEqual(seen, [answer]);
  assert.deepEqual(codesOf((await make(quoted).run("order 8", { model: () => answer })).trail[0]), [
    "constraint_failed",
  ]);
  assert.deepEqual(codesOf(make(async () => true).decide(answer)), ["constraint_undecided"]);
});

test("a bad record is named by its index, far into a log, and the iterator is closed", () => {
  let closed = false;
  function* records() {
    try {
      yield* simulatedLog(1, 1300, TWO_MODELS);
      for (;;) yield { truth: "z", models: { small: sure } };
    } finally {
      closed = true;
    }
  }
  assert.throws(
    () => evaluate(definition, records(), { model: "small" }),
    (error) => error instanceof DefinitionError && error.findings[0].location === "/records/1300/truth",
  );
  assert.ok(closed);
});

test("an iterator's own error is passed on, and part of a log gives no result", () => {
  const failure = new RangeError("the disk is gone");
  function* records() {
    yield* simulatedLog(1, 1300, TWO_MODELS);
    throw failure;
  }
  assert.throws(
    () => calibrate(definition, records(), { tiers: ["small"] }),
    (error) => error === failure,
  );
  assert.throws(() => evaluate(definition, "{}\n{}"), /parse text first/);
  assert.equal(gate.decide(sure).outcome, "accept");
});

test("the trail keeps each answer and error, and later handlers see it", async () => {
  const unsure = { label: "b", confidence: 0.2 };
  let context;
  const result = await gate.run("ticket", {
    model: () => unsure,
    llm() {
      throw new Error("overloaded");
    },
    human: async (input, given) => {
      context = { input, ...given };
      return { label: "c" };
    },
  });
  assert.equal(result.label, "c");
  assert.deepEqual(
    result.trail.map(({ answer, error }) => answer ?? error),
    [unsure, "Error: overloaded", { label: "c" }],
  );
  assert.deepEqual([context.input, context.tier, context.trail], ["ticket", "human", result.trail.slice(0, 2)]);
});

test("an abort ends the run, tells the handler and leaves no listener", async () => {
  const controller = new AbortController();
  let own;
  const llm = (_input, { signal }) => {
    own = signal;
    controller.abort("gone");
    return hang();
  };
  const result = await gate.run(null, { model: () => null, llm, human: assert.fail }, { signal: controller.signal });
  assert.deepEqual(
    [result.outcome, result.target, codesOf(result), result.trail.length],
    ["escalate", "llm", ["aborted"], 2],
  );
  assert.equal(own.reason, "gone");
  assert.equal(getEventListeners(controller.signal, "abort").length, 0);
  assert.deepEqual(codesOf(await gate.run(null, { model: assert.fail }, { signal: controller.signal })), ["aborted"]);
});

test("a handler that timed out is told, and its late rejection is harmless", async () => {
  const model = (_input, { signal }) =>
    new Promise((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));
  const { trail } = await gate.run(null, { model, llm: () => sure }, { timeouts: { model: 5 } });
  assert.deepEqual(trail.map(codesOf), [["timed_out"], []]);
});

test("a handler that blocks past its latency is too slow, though no timer could fire", async () => {
  const strict = createDecisionGate(definition, { threshold: 0, tiers: [{ name: "model", max_latency_ms: 1 }] });
  const model = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5) && sure;
  assert.deepEqual(codesOf((await strict.run(null, { model })).trail[0]), ["too_slow"]);
});

test("runs that overlap keep their own trails", async () => {
  const later = (label, delay) => new Promise((resolve) => setTimeout(resolve, delay, { label, confidence: 1 }));
  const results = await Promise.all(
    LABELS.map((label, index) => gate.run(label, { llm: (own) => later(own, 9 - 3 * index) })),
  );
  assert.deepEqual(
    results.map(({ label }) => label),
    LABELS,
  );
});
