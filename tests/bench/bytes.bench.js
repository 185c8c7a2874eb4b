import { compile } from "json-gatehouse/validate";
import { ajv, ata, cfworker, sets, summarise, timeLibraries } from "./corpus.js";
import { report } from "./harness.js";

const decoder = new TextDecoder();
const parse = (bytes) => JSON.parse(decoder.decode(bytes));

function ataModes(schema, engine) {
  const validator = ata(schema, engine);
  return [
    () => (bytes) => validator.isValidObject(parse(bytes)),
    () => (bytes) => validator.isValidJSON(decoder.decode(bytes)),
    () => (bytes) => validator.isValid(bytes),
  ];
}

const results = sets.map(({ name, schema, texts }) => ({
  name,
  times: timeLibraries(
    texts.map((text) => Buffer.from(text)),
    {
      Gatehouse: [() => compile(schema, { assertFormats: false }).isValidJson],
      "ata-validator": [...ataModes(schema, "auto"), ...ataModes(schema, "interpreter").slice(0, 1)],
      Ajv: [
        (validate = ajv(schema)) =>
          (bytes) =>
            validate(parse(bytes)),
      ],
      cfworker: [
        (validator = cfworker(schema)) =>
          (bytes) =>
            validator.validate(parse(bytes)).valid,
      ],
    },
  ),
}));

report("bytes", {
  title: "Bytes to verdict",
  method:
    "`isValidJson` on each document's UTF-8. Ajv and cfworker get `TextDecoder` and `JSON.parse`; ata-validator gets the " +
    "best of that, its own text and buffer calls (with its native add-on) and its interpreter. The speed-up is over the " +
    "fastest peer on that set.",
  ...summarise(results, ["ata-validator", "Ajv", "cfworker"]),
});
