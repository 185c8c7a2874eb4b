// Schemas with documents to try on them. Both draw on a few names and values, so that keywords often apply and often fail.
import { seeded } from "./random.js";

export const DIALECTS = {
  "draft-04": "http://json-schema.org/draft-04/schema#",
  "draft-07": "http://json-schema.org/draft-07/schema#",
  "2019-09": "https://json-schema.org/draft/2019-09/schema",
  "2020-12": "https://json-schema.org/draft/2020-12/schema",
};

const NAMES = ["a", "b", "c", "kind", "é", "a/b~", "a_name_longer_than_one_block"];
const STRINGS = ["", "a", "b", "ab", "abc", "1", "é😀", "x".repeat(60)];
const NUMBERS = [-1, 0, 1, 2, 3, 4, 6, 0.5, 2.5, 100];
const PATTERNS = ["^a", "b$", "^[a-c]+$", "a|k", "^$", "_"];
const TYPES = ["null", "boolean", "integer", "number", "string", "array", "object"];
const DEFINITIONS = 3;

/** Returns `count` of `{ schema, documents }`. */
export function randomSchemas(dialect, seed, count) {
  const { below, chance, pick, list, shuffled } = seeded(seed);
  const since = (first) => Object.keys(DIALECTS).indexOf(dialect) >= Object.keys(DIALECTS).indexOf(first);
  const definitions = since("2019-09") ? "$defs" : "definitions";
  const some = (choices, most) => shuffled(choices).slice(0, 1 + below(most));
  const mapOf = (keys, make) => Object.fromEntries(keys.map((key) => [key, make(key)]));
  const distinct = (values) => [...new Map(values.map((value) => [JSON.stringify(value), value])).values()];

  function value(depth) {
    if (depth > 0 && chance(0.4)) return mapOf(shuffled(NAMES).slice(0, below(5)), () => value(depth - 1));
    if (depth > 0 && chance(0.4)) return list(4, () => value(depth - 1));
    return pick(pick([STRINGS, STRINGS, NUMBERS, NUMBERS, [null, true, false]]));
  }

  /** In place, a schema refers only to definitions from `firstTarget` on, so that no reference loops. */
  function keywords(depth, firstTarget) {
    const inPlace = () => schema(depth - 1, firstTarget);
    const inner = () => (chance(0.05) ? { $ref: "#" } : schema(depth - 1, 0));
    const rest = () => (chance(0.5) ? false : inner());
    const branches = () => [inPlace(), ...list(2, inPlace)];
    const tagged = () =>
      some(STRINGS, 4).map((tag) => ({
        ...(chance(0.7) && { type: "object" }),
        properties: {
          [pick(NAMES)]: inner(),
          kind: since("draft-07") && chance(0.7) ? { const: tag } : { enum: [tag, pick(NUMBERS)] },
        },
        ...(chance(0.7) && { required: ["kind"] }),
      }));
    const bound = (name, exclusive) =>
      since("draft-07")
        ? { [pick([name, exclusive])]: pick(NUMBERS) }
        : { [name]: pick(NUMBERS), [exclusive]: chance(0.5) };
    const [tuple, afterTuple] = since("2020-12") ? ["prefixItems", "items"] : ["items", "additionalItems"];
    const assertions = [
      () => ({ type: pick(TYPES) }),
      () => ({ type: some(TYPES, 4) }),
      () => ({ enum: distinct([value(0), ...list(pick([2, 12]), () => value(0)), value(1)]) }),
      () => bound("minimum", "exclusiveMinimum"),
      () => bound("maximum", "exclusiveMaximum"),
      () => ({ multipleOf: pick([2, 3, 0.5]) }),
      () => ({ [pick(["min", "max"]) + pick(["Length", "Items", "Properties"])]: below(4) }),
      () => ({ pattern: pick(PATTERNS) }),
      () => ({ uniqueItems: chance(0.9) }),
      () => ({ required: some(NAMES, 2) }),
      () => ({ [since("2019-09") ? "dependentRequired" : "dependencies"]: { [pick(NAMES)]: some(NAMES, 2) } }),
      since("draft-07") && (() => ({ const: value(below(2)) })),
    ];
    const applicators = [
      () => ({ properties: mapOf(some(NAMES, 4), inner) }),
      () => ({ properties: mapOf(some(NAMES, 6), inner), additionalProperties: rest() }),
      () => ({ patternProperties: mapOf(some(PATTERNS, 2), inner) }),
      () => ({ additionalProperties: rest() }),
      () => ({ items: inner() }),
      () => ({ [tuple]: [inner(), ...list(2, inner)], ...(chance(0.5) && { [afterTuple]: rest() }) }),
      ...["allOf", "anyOf", "oneOf"].map((name) => () => ({ [name]: branches() })),
      () => ({ [pick(["anyOf", "oneOf"])]: tagged() }),
      () => ({ not: inPlace() }),
      () => ({ [since("2019-09") ? "dependentSchemas" : "dependencies"]: { [pick(NAMES)]: inPlace() } }),
      since("draft-07") && (() => mapOf(["if", ...some(["then", "else"], 2)], inPlace)),
      since("draft-07") && (() => ({ propertyNames: schema(0, DEFINITIONS) })),
      since("draft-07") && (() => ({ contains: inner() })),
      since("2019-09") && (() => ({ contains: inner(), [pick(["minContains", "maxContains"])]: below(3) })),
      since("2019-09") && (() => ({ unevaluatedProperties: rest() })),
      since("2019-09") && (() => ({ unevaluatedItems: rest() })),
    ];
    return pick((depth > 0 && chance(0.7) ? applicators : assertions).filter(Boolean))();
  }

  function schema(depth, firstTarget, isRoot = false) {
    if (!isRoot && since("draft-07") && chance(0.08)) return chance(0.7);
    const own = Object.assign(keywords(depth, firstTarget), ...list(2, () => keywords(depth, firstTarget)));
    if (isRoot || firstTarget >= DEFINITIONS || chance(0.85)) return own;
    const $ref = `#/${definitions}/d${firstTarget + below(DEFINITIONS - firstTarget)}`;
    return since("2019-09") && chance(0.5) ? { ...own, $ref } : { $ref };
  }

  return Array.from({ length: count }, () => ({
    schema: {
      $schema: DIALECTS[dialect],
      ...schema(1 + below(3), 0, true),
      [definitions]: mapOf(["d0", "d1", "d2"], (name) => schema(1, Number(name[1]) + 1)),
    },
    documents: Array.from({ length: 20 }, () => value(below(4))),
  }));
}
