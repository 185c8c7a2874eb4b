import { compile } from "json-gatehouse/validate";
import { ajv, ata, sets, summarise, timeLibraries } from "./corpus.js";
import { report } from "./harness.js";

const ataMode = (schema, engine) => [
  (validator = ata(schema, engine)) =>
    (value) =>
      validator.isValidObject(value),
];

const results = sets.map(({ name, schema, texts }) => {
  const times = timeLibraries(
    texts.map((text) => JSON.parse(text)),
    {
      Gatehouse: [() => compile(schema, { assertFormats: false }).isValid],
      "ata, interpreted": ataMode(schema, "interpreter"),
      "ata, generated code": ataMode(schema, "auto"),
      Ajv: [() => ajv(schema)],
    },
  );
  return { name, times };
});

report("values", {
  title: "JavaScript value to verdict",
  method:
    "`isValid` on each parsed document. The speed-up is over the faster of ata-validator's two engines on that set.",
  ...summarise(results, ["ata, interpreted", "ata, generated code"]),
});
