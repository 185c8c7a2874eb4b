import { compile } from "json-gatehouse/validate";
import { ajv, ata, cfworker, sets, summarise, timeLibraries } from "./corpus.js";
import { report } from "./harness.js";

const decoder = new TextDecoder();
const parse = (bytes) => JSON.parse(decoder.decode(bytes));

const results = sets.map(({ name, schema, texts }) => {
  const [generated, interpreted] = [ata(schema, "auto"), ata(schema, "interpreter")];
  const modes = {
    Gatehouse: [() => compile(schema, { assertFormats: false }).isValidJson],
    "ata-validator": [
      () => (bytes) => generated.isValidObject(parse(bytes)),
      () => (bytes) => interpreted.isValidObject(parse(bytes)),
    ],
    "ata, own text calls": [
      () => (bytes) => generated.isValidJSON(decoder.decode(bytes)),
      () => (bytes) => generated.isValid(bytes),
    ],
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
  };
  return {
    name,
    times: timeLibraries(
      texts.map((text) => Buffer.from(text)),
      modes,
    ),
  };
});

const PARSING = ["ata-validator", "Ajv", "cfworker"];
report("bytes", {
  title: "Bytes to verdict",
  method:
    "`isValidJson` on each document's UTF-8. The peers get `TextDecoder` and `JSON.parse`, and the speed-up is over the fastest " +
    "of them on that set. ata-validator also has calls of its own for text, which in Node use its native add-on or generated " +
    "code; pages and workers without `eval` have neither.",
  ...summarise(results, "Bytes to verdict", {
    "the fastest peer with `JSON.parse`": PARSING,
    "any peer, native add-on included": [...PARSING, "ata, own text calls"],
  }),
});
