// The pattern matcher against RegExp.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { compile, DefinitionError } from "json-gatehouse/validate";
import { dataFolder, needsData, readData, readDataLines } from "../../support/data.js";
import { seeded } from "../../support/random.js";
import { randomPattern, randomSubject, regExpFinds } from "../../support/random-patterns.js";

/** Returns how many of the subjects match. */
function assertAgrees(pattern, subjects, source = pattern, flags = "u") {
  const validator = compile({ pattern });
  return subjects.filter((subject) => {
    const found = regExpFinds(source, subject, flags);
    assert.equal(validator.isValid(subject), found, JSON.stringify({ pattern, subject }));
    return found;
  }).length;
}

/** The flags with which RegExp takes the source, if it does. */
function flagsFor(source) {
  return ["u", ""].find((flags) => {
    try {
      return new RegExp(source, flags);
    } catch {
      return false;
    }
  });
}

function refusal(pattern) {
  try {
    compile({ pattern });
  } catch (error) {
    if (error instanceof DefinitionError) return error.findings[0].message;
    throw error;
  }
}

test("random patterns match what RegExp matches", () => {
  const random = seeded(1);
  let matches = 0;
  for (let round = 0; round < 4000; round++) {
    matches += assertAgrees(
      randomPattern(random),
      Array.from({ length: 12 }, () => randomSubject(random)),
    );
  }
  assert.ok(matches > 10_000 && matches < 38_000, `${matches} of 48,000 match`);
});

test("modifiers mean what RegExp's flags mean", () => {
  const random = seeded(2);
  const recased = (letter) => (random.chance(0.3) ? random.pick([letter.toUpperCase(), "ſ", "\r"]) : letter);
  for (let round = 0; round < 1500; round++) {
    const source = randomPattern(random);
    const flags = random.pick(["i", "m", "s", "ims"]);
    const subjects = Array.from({ length: 8 }, () => [...randomSubject(random)].map(recased).join(""));
    assertAgrees(`(?${flags}:${source})`, subjects, source, `u${flags}`);
  }
});

test("of random syntax, only what RegExp refuses or other dialects read differently is refused", () => {
  const random = seeded(3);
  const tokens =
    String.raw`a b 1 2 0 8 , - - ^ $ . | ( ) ) [ ] ] { } {1} * + ? \ \ \ c d k u x (?: (?= (?<! (?<a> <a>`.split(" ");
  const characters = [..."aab1208,-{}]\\cdkux\0\x01\x02\b"];
  let compared = 0;
  for (let round = 0; round < 20_000; round++) {
    const source = random.list(6, () => random.pick(tokens)).join("");
    const flags = flagsFor(source);
    const message = refusal(source);
    if (flags === undefined) assert.ok(message, source);
    else if (message) assert.ok(flags === "" && /other dialects|\\u\{|\\k names|a group's name/.test(message), source);
    else if (!source.includes("\\u{")) {
      const subjects = Array.from({ length: 6 }, () => random.list(4, () => random.pick(characters)).join(""));
      assertAgrees(source, [source, source.replaceAll("\\", ""), ...subjects], source, flags);
      compared++;
    }
  }
  assert.ok(compared > 5000);
});

const sameUnicode = { skip: process.versions.unicode === "17.0" ? false : "this Node has another version of Unicode" };

test("Unicode properties and case folding hold the code points that RegExp's do", sameUnicode, () => {
  const everything = Array.from({ length: 0x34000 }, (_, code) => String.fromCodePoint(code))
    .filter((character) => character.isWellFormed())
    .join("");
  const properties = "L Lu Mn Nd P So Zs Cn Alpha Emoji ID_Start Upper CWKCF sc=Latn sc=Zyyy scx=Deva scx=Zinh";
  const classes = properties.split(" ").map((name) => [`\\p{${name}}`, ""]);
  for (const [members, flags] of [...classes, ["\\p{Lu}", "i"], ["\\p{Ll}", "i"], ["[a-zà-ǿ]", "i"]]) {
    const runs = new RegExp(`${members}+`, `gu${flags}`);
    assert.ok(compile({ pattern: `^(?${flags}:${members})*$` }).isValid(everything.match(runs).join("")), members);
    assert.ok(!compile({ pattern: `(?${flags}:${members})` }).isValid(everything.replace(runs, "")), members);
  }
});

test("the patterns of real schemas match what RegExp matches", needsData, () => {
  const random = seeded(4);
  const entries = [
    ...readDataLines("real-schemas.jsonl"),
    ...readdirSync(join(dataFolder, "corpus")).map((name) => readData("corpus", name, "schema.json")),
  ];
  const seen = new Set();
  for (const entry of entries) {
    const patterns = [];
    const strings = new Set();
    JSON.parse(entry, (key, value) => {
      if (key === "pattern" && typeof value === "string") patterns.push(value);
      if (key === "patternProperties") patterns.push(...Object.keys(value));
      // Longer texts can stall RegExp.
      for (const text of [key, value]) if (typeof text === "string") strings.add(text.slice(0, 24));
      return value;
    });
    for (const pattern of patterns) {
      const flags = flagsFor(pattern);
      if (seen.has(pattern) || flags === undefined) continue;
      seen.add(pattern);
      assertAgrees(pattern, random.shuffled([...strings]).slice(0, 300), pattern, flags);
    }
  }
  assert.ok(seen.size > 500);
});
