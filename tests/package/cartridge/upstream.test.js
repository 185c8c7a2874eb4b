import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import Ajv from "ajv/dist/2020.js";
import { checkDescriptor, compile } from "json-gatehouse";
import { descriptor, metric, unmeasured, wer } from "../../support/cartridges.js";
import { needsData, readData } from "../../support/data.js";
import { seeded } from "../../support/random.js";

const SCALARS = [
  null,
  true,
  false,
  0,
  1,
  -1,
  0.5,
  92,
  "",
  "x",
  "A b",
  "1.2.3",
  "1.2",
  "asr",
  `sha256:${"a".repeat(64)}`,
];

/** Every property name and every enum member of a schema. */
function vocabularyOf(schema, found = { keys: ["extra"], members: [] }) {
  if (typeof schema !== "object" || schema === null) return found;
  found.keys.push(...Object.keys(schema.properties ?? {}));
  found.members.push(...(schema.enum ?? []));
  for (const child of Object.values(schema)) vocabularyOf(child, found);
  return found;
}

const containersOf = (value) =>
  typeof value === "object" && value !== null ? [value, ...Object.values(value).flatMap(containersOf)] : [];

test("on generated descriptors, our schema agrees with upstream's under Ajv", needsData, (context) => {
  const read = (name) => JSON.parse(readData("cartridge", name));
  const rules = read("upstream-descriptor-rules.json");
  const upstream = new Ajv({ strict: false }).compile(rules);
  const ours = compile(readFileSync("schemas/cartridge-descriptor.schema.json", "utf8"));
  const { keys, members } = vocabularyOf(rules);
  const seeds = [
    descriptor,
    read("asr-moonshine-ort-cpu.descriptor.json"),
    read("asr-whisper-tiny-npu.descriptor.json"),
  ];
  const random = seeded(16);
  const quality = () => ({
    ...random.pick([wer, metric, unmeasured]),
    ...(random.chance(0.15) ? random.pick([wer, metric, unmeasured]) : {}),
  });
  const total = 20000;
  let accepted = 0;
  for (let round = 0; round < total; round++) {
    const flavors = random.list(2, (index) => ({
      id: `f${index}`,
      quality: quality(),
      requirements: { memory_mb: 1 },
      attributes: { label_set: ["a"] },
    }));
    const generated = structuredClone({ ...random.pick(seeds), quality: quality(), flavors });
    for (let changes = random.below(3); changes > 0; changes--) {
      const holder = random.pick(containersOf(generated));
      const own = Object.keys(holder);
      const key = Array.isArray(holder) ? 0 : random.pick(own.length > 0 && random.chance(0.7) ? own : keys);
      if (key !== 0 && random.chance(0.3)) delete holder[key];
      else holder[key] = random.pick([...SCALARS, random.pick(members), random.pick(members), {}, []]);
    }
    const expected = upstream(generated);
    assert.equal(ours.isValid(generated), expected, JSON.stringify(generated));
    if (expected) {
      accepted++;
    } else {
      const { valid, findings } = checkDescriptor(generated);
      assert.ok(
        !valid && !findings.some(({ code }) => code === "oneOf" || code === "anyOf"),
        JSON.stringify([generated, findings]),
      );
    }
  }
  context.diagnostic(`${accepted} of ${total} accepted`);
  assert.ok(accepted > total / 5 && accepted < total * 0.8);
});
