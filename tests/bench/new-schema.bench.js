import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { sets, summarise } from "./corpus.js";
import { report } from "./harness.js";

const CONTENDERS = {
  Gatehouse: ["json-gatehouse/validate", "library.compile(schema, { assertFormats: false }).isValid(value)"],
  cfworker: ["@cfworker/json-schema", "new library.Validator(schema, draft).validate(value).valid"],
};

mkdirSync("build/new-schema", { recursive: true });
for (const [name, [specifier, verdict]] of Object.entries(CONTENDERS)) {
  writeFileSync(
    `build/new-schema/${name}.js`,
    `import { readFileSync } from "node:fs";
    import * as library from "${specifier}";
    const check = (schema, value, draft) => ${verdict};
    const [earlier, input] = JSON.parse(readFileSync(0, "utf8"));
    check(...earlier);
    const start = process.hrtime.bigint();
    let valid = false;
    try {
      valid = check(...input);
    } catch {}
    const elapsed = process.hrtime.bigint() - start;
    console.log(valid ? String(elapsed) : "Infinity");`,
  );
}

const inputOf = ({ schema, texts }) => [
  schema,
  JSON.parse(texts[0]),
  schema.$schema.includes("2020-12") ? "2020-12" : "7",
];

/** `earlierFor` gives what the process checks before the set's own schema. */
const measure = (earlierFor) =>
  sets.map((set) => {
    const input = JSON.stringify([earlierFor(set), inputOf(set)]);
    const times = { Gatehouse: Number.POSITIVE_INFINITY, cfworker: Number.POSITIVE_INFINITY };
    for (let turn = 0; turn < 7; turn++) {
      for (const library of Object.keys(times)) {
        const elapsed = execFileSync(process.execPath, [`build/new-schema/${library}.js`], { input });
        times[library] = Math.min(times[library], Number(elapsed));
      }
    }
    return { name: set.name, times };
  });

const RIVALS = { cfworker: ["cfworker"] };
const afterTrivial = measure(() => [{ type: "string" }, ""]);
report("new-schema-first", {
  title: "The first real schema to its first verdict",
  method:
    "A new Node process imports the library and uses one trivial schema. Timed: compiling the set's schema from an " +
    "object, and checking its first document. The best of seven processes counts.",
  ...summarise(afterTrivial, "The first real schema to its first verdict", RIVALS),
});

const afterReal = measure(({ name }) =>
  inputOf(sets.find((other) => other.name === (name === "vercel" ? "jsconfig" : "vercel"))),
);
report("new-schema-second", {
  title: "The second real schema to its first verdict",
  method: "The same, after one other real schema: vercel's, or for that set jsconfig's.",
  ...summarise(afterReal, "The second real schema to its first verdict", RIVALS),
});
