// The command beside the other commands that check files in CI. Every catalog and schema is a local file.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { installPackages } from "../../tools/setup/npm.js";
import { needsData, readDataLines } from "../support/data.js";
import { temporaryFolder } from "../support/folders.js";
import { duration, ratio, report } from "./harness.js";
import { order, SCHEMA } from "./orders.js";
import { COMMAND, execute, raceProcesses } from "./processes.js";

if (needsData.skip) {
  console.log(`Skipped: ${needsData.skip}`);
  process.exit();
}

const PEERS = resolve("tests/bench/peers/node_modules");
installPackages(join(PEERS, ".."));
const GATEHOUSE = [process.execPath, COMMAND, "validate"];
// v8r turns to SchemaStore for a file that the local catalog lacks. That would be a mistake here, and must not connect.
const OFFLINE =
  'data:text/javascript,import { Socket } from "node:net"; Socket.prototype.connect = () => process.exit(2)';
const V8R = [process.execPath, "--import", OFFLINE, join(PEERS, "v8r/src/index.js")];
// The binary itself: the package's own command would add the start of Node.
const binary = `jsonschema-${process.platform}-${process.arch === "x64" ? "x86_64" : process.arch}`;
const SOURCEMETA = [join(PEERS, "@sourcemeta/jsonschema/build/github-releases", binary), "validate"];
/** Its default mode explains each failure, as Gatehouse does. */
const SOURCEMETA_MODES = { "Sourcemeta's jsonschema": [], "Sourcemeta's jsonschema --fast": ["--fast"] };

/** SchemaStore's name for each kind of file, and where it stands. */
const KINDS = {
  "github-workflow": ".github/workflows/ci.yml",
  "github-action": "action.yml",
  codecov: "codecov.yml",
  chart: "chart/Chart.yaml",
  prometheus: "prometheus.yml",
  prettierrc: ".prettierrc.yml",
  stylelintrc: ".stylelintrc.json",
  appsettings: "api/appsettings.json",
  "buf.gen": "buf.gen.yaml",
  "git-cliff": "cliff.toml",
};

/** Opens, reads and closes the files, and does nothing else: no command that runs on Node can be quicker. */
const READ_ONLY = `const fs = require("node:fs");
  const path = process.argv[2];
  const buffer = Buffer.alloc(1 << 17);
  for (const file of path.includes(".") ? [path] : fs.readdirSync(path).map((name) => path + "/" + name)) {
    const descriptor = fs.openSync(file);
    while (fs.readSync(descriptor, buffer, 0, buffer.length, null) === buffer.length);
    fs.closeSync(descriptor);
  }`;

const measure = (cwd, ...commands) => raceProcesses(cwd, 9, ...commands).map(({ time }) => time);

function repositoryRace() {
  const entries = readDataLines("schemastore.jsonl").map((line) => JSON.parse(line));
  const files = {};
  for (const { name, schema, valid } of entries.filter(({ name }) => name in KINDS)) {
    files[`schemas/${name}.json`] = JSON.stringify(schema);
    // Both are to find the schema by the file's name, so it must not name its own.
    const [{ file, text }] = valid;
    files[KINDS[name]] = file.endsWith(".json")
      ? JSON.stringify({ ...JSON.parse(text), $schema: undefined }, null, 2)
      : text.replace(/^(?:#.*schema|"\$schema").*\n/gm, "");
  }
  const listed = (key) => entries.map(({ name, fileMatch }) => ({ name, fileMatch, [key]: `schemas/${name}.json` }));
  const cwd = temporaryFolder({
    ...files,
    "catalog.json": JSON.stringify({ schemas: listed("url") }),
    "gatehouse.yaml": "catalog: catalog.json\nignore: schemas/\n",
    ".v8rrc.json": JSON.stringify({ customCatalog: { schemas: listed("location") } }),
  });
  spawnSync("git", ["init", "-q"], { cwd });
  const { stdout, stderr } = execute(cwd, GATEHOUSE);
  assert.match(`${stderr}${stdout}`, /^10 documents, all valid/);
  return ["A repository with ten kinds of file", "v8r", ...measure(cwd, GATEHOUSE, [...V8R, ...Object.values(KINDS)])];
}

function oneSchemaRaces() {
  const orders = (count) => Array.from({ length: count }, (_, id) => order(id));
  const cwd = temporaryFolder({
    "schema.json": JSON.stringify({ $schema: "https://json-schema.org/draft/2020-12/schema", ...SCHEMA }),
    "read-only.cjs": READ_ONLY,
    "wrong.jsonl": `${JSON.stringify(order(1))}\n${JSON.stringify(order(2)).replace("ABC", "abc")}\n`,
    "orders.jsonl": orders(100_000)
      .map((value) => `${JSON.stringify(value)}\n`)
      .join(""),
    ...Object.fromEntries(orders(10_000).map((value) => [`orders/${value.id}.json`, JSON.stringify(value, null, 2)])),
  });
  const ourCommand = [...GATEHOUSE, "-s", "schema.json"];
  const theirCommands = Object.values(SOURCEMETA_MODES).map((flags) => [...SOURCEMETA, ...flags, "schema.json"]);
  // All must look at every line, down to its patterns.
  for (const command of [ourCommand, ...theirCommands]) assert.ok(execute(cwd, [...command, "wrong.jsonl"]).status > 0);
  return [
    ["One file", "orders/4.json", "orders/4.json"],
    ["10,000 files", "orders/*.json", "orders"],
    ["100,000 JSON Lines", "orders.jsonl", "orders.jsonl"],
  ].flatMap(([work, ourInput, theirInput]) => {
    const [ours, reading, ...theirs] = measure(
      cwd,
      [...ourCommand, ourInput],
      [process.execPath, "read-only.cjs", theirInput],
      ...theirCommands.map((command) => [...command, theirInput]),
    );
    return Object.keys(SOURCEMETA_MODES).map((against, index) => [work, against, ours, theirs[index], reading]);
  });
}

const races = [repositoryRace(), ...oneSchemaRaces()];
const versionOf = (name) => [name, JSON.parse(readFileSync(join(PEERS, name, "package.json"), "utf8")).version];
report("repository", {
  title: "The command in CI",
  method:
    "From the start of the process to its end; the best of nine turns. The repository has one of SchemaStore's test " +
    "files for each kind. Gatehouse walks it and v8r is given the names; both read a local catalog and local schemas, " +
    "which spares v8r even its cache. The other rows are generated orders under one schema, with Sourcemeta's native " +
    "binary in both of its modes: by default it explains each failure, as Gatehouse does, and `--fast` gives that up. " +
    "The last column is a script that starts Node, reads the files and checks nothing.",
  rows: races.map(([work, against, ours, theirs, reading]) => ({
    Input: work,
    Gatehouse: duration(ours),
    Against: against,
    Theirs: duration(theirs),
    "Speed-up": ratio(theirs / ours),
    "Node, only reading": reading ? duration(reading) : "",
  })),
  headlines: races.map(([work, against, ours, theirs]) => ({
    work: `The command: ${work.replace(/^[AO]/, (letter) => letter.toLowerCase())}`,
    against,
    speedUp: theirs / ours,
  })),
  versions: Object.fromEntries(["v8r", "@sourcemeta/jsonschema"].map(versionOf)),
});
