import { execFileSync } from "node:child_process";
import { compile } from "json-gatehouse/validate";
import { seeded } from "../support/random.js";
import { race, report } from "./harness.js";

const SIZES = { "1 kB": 1e3, "10 kB": 1e4, "1 MB": 1e6, "10 MB": 1e7, "50 MB": 5e7 };
const SCHEMA = {
  type: "array",
  items: {
    type: "object",
    properties: {
      id: { type: "integer", minimum: 0 },
      sku: { type: "string", pattern: "^[A-Z]{3}-\\d+$" },
      status: { enum: ["open", "paid", "sent"] },
      place: { type: "array", items: { type: "number", minimum: -180, maximum: 180 } },
      note: { type: "string", maxLength: 200 },
    },
    required: ["id", "sku", "status"],
    additionalProperties: false,
  },
};

function documentOf(size) {
  const { pick, next } = seeded(size);
  const bytes = Buffer.alloc(size, " ");
  let end = bytes.write("[");
  for (let id = 0; end < size - 200; id++) {
    const item = {
      id,
      sku: `ABC-${id}`,
      status: pick(["open", "paid"]),
      place: [next() * 90, -next() * 90],
      note: "Leave it at the door",
    };
    end += bytes.write(`${JSON.stringify(item)},`, end);
  }
  bytes.write("]", end - 1);
  return bytes.subarray(0, end);
}

function measure(size) {
  const { isValid, isValidJson, validateJson } = compile(SCHEMA);
  const bytes = documentOf(size);
  const before = process.resourceUsage().maxRSS;
  if (!isValidJson(bytes)) throw new Error("Wrong verdict");
  const grown = (process.resourceUsage().maxRSS - before) * 1024;
  const text = bytes.toString();
  const value = JSON.parse(text);
  const spoilt = Buffer.from(`${text.slice(0, -1)},0]`);
  const expect = (right) => right || process.exit(1);
  const times = race(
    {
      Bytes: () => expect(isValidJson(bytes)),
      String: () => expect(isValidJson(text)),
      Value: () => expect(isValid(value)),
      "Error at the end": () => expect(validateJson(spoilt).errors.length === 1),
      "`JSON.parse` alone": () => JSON.parse(text),
    },
    { per: bytes.length, turns: 5 },
  );
  return {
    ...Object.fromEntries(Object.entries(times).map(([name, time]) => [name, time.toFixed(2)])),
    "Memory for bytes": size < 1e6 ? "" : `${Math.round(grown / 1e6)} MB`,
  };
}

const [, script, chosen] = process.argv;
if (chosen) {
  console.log(JSON.stringify(measure(Number(chosen))));
} else {
  report("scaling", {
    title: "Document size",
    method:
      "Nanoseconds for each byte of a generated list of orders, in a new process for each size. The memory is the growth of its peak.",
    rows: Object.entries(SIZES).map(([Size, size]) => ({
      Size,
      ...JSON.parse(execFileSync(process.execPath, [script, size])),
    })),
  });
}
