// The part of runtimes.bench.js that runs in a page or a worker.
import { Validator as AtaValidator } from "ata-validator";
import { compile } from "json-gatehouse/validate";
import { race } from "./race.js";

export function timeSet({ schema, texts }) {
  const decoder = new TextDecoder();
  const bytes = texts.map((text) => new TextEncoder().encode(text));
  const values = texts.map((text) => JSON.parse(text));
  const ours = compile(schema, { assertFormats: false });
  const peer = new AtaValidator(schema, { assertFormat: false, useDefaults: false, engine: "interpreter" });
  const all = (inputs, check) => () => {
    for (const input of inputs) if (!check(input)) throw new Error("Wrong verdict");
  };
  const contenders = {
    "Gatehouse Bytes": all(bytes, ours.isValidJson),
    "ata Bytes": all(bytes, (input) => peer.isValidObject(JSON.parse(decoder.decode(input)))),
    "Gatehouse Strings": all(texts, ours.isValidJson),
    "ata Strings": all(texts, (text) => peer.isValidObject(JSON.parse(text))),
    "Gatehouse Values": all(values, ours.isValid),
    "ata Values": all(values, (value) => peer.isValidObject(value)),
  };
  return race(contenders, { per: texts.length, warmUp: 120, turns: 4, turn: 25 });
}
