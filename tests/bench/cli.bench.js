// GATEHOUSE_BENCH_MB sets the size of the JSON Lines file.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { appendFileSync, mkdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { duration, ratio, report } from "./harness.js";

const MEGABYTES = Number(process.env.GATEHOUSE_BENCH_MB ?? 200);
const FOLDER = "build/cli-bench";
const GATEHOUSE = ["dist/cli/gatehouse.js", "validate", "-s", `${FOLDER}/schema.json`];

const closed = (properties) => ({
  type: "object",
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
});
const SCHEMA = closed({
  id: { type: "integer", minimum: 0 },
  status: { enum: ["open", "paid", "shipped"] },
  customer: closed({ name: { type: "string", minLength: 1, maxLength: 80 }, vip: { type: "boolean" } }),
  items: {
    type: "array",
    minItems: 1,
    items: closed({
      sku: { type: "string", pattern: "^[A-Z]{3}-[0-9]+$" },
      quantity: { type: "integer", minimum: 1 },
      price: { type: "number", exclusiveMinimum: 0 },
    }),
  },
  note: { type: "string" },
});

const order = (id) => ({
  id,
  status: ["open", "paid", "shipped"][id % 3],
  customer: { name: `${["Zoë", "Ada", "Kenji", "Maria"][id % 4]} ${id.toString(36)}`, vip: id % 7 === 0 },
  items: Array.from({ length: 1 + (id % 5) }, (_, item) => ({
    sku: `ABC-${(id * 31 + item) % 99991}`,
    quantity: 1 + ((id + item) % 9),
    price: (1 + ((id * 17 + item) % 9999)) / 100,
  })),
  note: "Leave it at the door. ".repeat(id % 4),
});

const AJV_SCRIPT = `import { createReadStream, readFileSync } from "node:fs";
  import { createInterface } from "node:readline";
  import Ajv from "ajv";
  const validate = new Ajv().compile(JSON.parse(readFileSync("${FOLDER}/schema.json", "utf8")));
  createInterface({ input: createReadStream(process.argv[2]), crlfDelay: Infinity }).on("line", (line) => {
    if (line !== "" && !validate(JSON.parse(line))) process.exitCode = 1;
  });`;

/** The best time and the highest peak of each, taking turns. */
function measure(turns, ...commands) {
  const results = commands.map(() => ({ time: Number.POSITIVE_INFINITY, kilobytes: 0 }));
  for (let turn = 0; turn < turns; turn++) {
    commands.forEach((args, index) => {
      const start = process.hrtime.bigint();
      const { status, stderr } = spawnSync(process.execPath, ["-r", `./${FOLDER}/peak.cjs`, ...args], {
        encoding: "utf8",
      });
      const result = results[index];
      result.time = Math.min(result.time, Number(process.hrtime.bigint() - start));
      result.kilobytes = Math.max(result.kilobytes, Number(stderr));
      assert.equal(status, 0, stderr);
    });
  }
  return results;
}

mkdirSync(FOLDER, { recursive: true });
try {
  const [small, large] = [`${FOLDER}/order.json`, `${FOLDER}/orders.jsonl`];
  writeFileSync(`${FOLDER}/schema.json`, JSON.stringify(SCHEMA));
  writeFileSync(`${FOLDER}/ajv.mjs`, AJV_SCRIPT);
  writeFileSync(
    `${FOLDER}/peak.cjs`,
    'process.on("exit", () => require("fs").writeSync(2, String(process.resourceUsage().maxRSS)));',
  );
  writeFileSync(small, JSON.stringify(order(4), null, 2));
  writeFileSync(large, "");
  for (let id = 0; statSync(large).size < MEGABYTES * 1e6; )
    appendFileSync(large, Array.from({ length: 5000 }, () => `${JSON.stringify(order(id++))}\n`).join(""));

  const ajvCli = ["node_modules/ajv-cli/dist/index.js", ...GATEHOUSE.slice(1)];
  const races = [
    ["One small file", "ajv-cli", ...measure(15, [...GATEHOUSE, "-d", small], [...ajvCli, "-d", small])],
    [
      `${MEGABYTES} MB of JSON Lines`,
      "readline and Ajv",
      ...measure(MEGABYTES > 500 ? 1 : 3, [...GATEHOUSE, large], [`${FOLDER}/ajv.mjs`, large]),
    ],
  ];
  const cell = ({ time, kilobytes }) => `${duration(time)}, ${Math.round(kilobytes * 1.024e-3)} MB`;
  report("cli", {
    title: "The command",
    method:
      "`gatehouse validate` on generated orders, from the start of the process to its end. " +
      "Each cell has the best time and the peak resident memory.",
    rows: races.map(([work, against, ours, theirs]) => ({
      Input: work,
      Gatehouse: cell(ours),
      Against: against,
      Theirs: cell(theirs),
      "Speed-up": ratio(theirs.time / ours.time),
    })),
    headlines: races.map(([work, against, ours, theirs]) => ({
      work: `The command: ${work.replace("One", "one")}`,
      against,
      speedUp: theirs.time / ours.time,
    })),
  });
} finally {
  rmSync(FOLDER, { recursive: true });
}
