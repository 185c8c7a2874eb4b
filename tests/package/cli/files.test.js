// Globs over links and closed folders, and what an interrupted -o leaves.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, cpSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { exampleText } from "../../support/examples.js";
import { temporaryFolder } from "../../support/folders.js";
import { COMMAND, commandIn, PERSON } from "./support.js";

const FILES = { "s.json": PERSON, "data/a.json": { name: "a" }, "data/sub/b.json": { name: "b" } };

function commandWithLinks(links, files = {}) {
  const run = commandIn({ ...FILES, ...files });
  for (const [name, target] of Object.entries(links)) {
    mkdirSync(dirname(join(run.cwd, name)), { recursive: true });
    symlinkSync(target, join(run.cwd, name));
  }
  return run;
}

test("a broken link that the glob could match is reported, and the other files are checked", () => {
  for (const [name, target, cause] of [
    ["data/c.json", "gone.json", "it is a link to nothing"],
    ["data/mounted", "../gone", "it is a link to nothing"],
    ["data/sub/c.json", "c.json", "its links go round in a circle"],
  ]) {
    const { status, stdout, stderr } = commandWithLinks({ [name]: target })("validate -s s.json data/**/*.json");
    assert.equal(stderr, `${name}: error: cannot be read: ${cause} [file_error]\n`);
    assert.deepEqual([status, stdout], [2, "2 documents, all valid; some input was not checked\n"]);
  }
  const run = commandWithLinks({ "data/c.json": "gone" });
  for (const args of [
    "check data/*.json",
    "validate -s s.json -r data/c*.json data/a.json",
    `-s s.json ${run.cwd}/data/*`,
  ])
    assert.match(run(args).stderr, /c\.json: error: cannot be read: it is a link to nothing/);
});

test("a broken link that the glob cannot match is no matter", () => {
  const run = commandWithLinks({ "data/notes.txt": "gone", "data/sub/.#b.json": "an editor's lock" });
  assert.equal(run("validate -s s.json data/*.json data/sub/**/*.json").stdout, "2 documents, all valid\n");
  for (const glob of ["gone/**/*.json", "data/a.json/*"])
    assert.match(run(`-s s.json ${glob}`).stderr, /matches no file/);
  assert.equal(run("validate -s s.json data/sub/.*.json").status, 2);
});

test("links are followed, and a loop counts each file once", () => {
  const links = {
    "data/self": ".",
    "data/sub/up": "..",
    "data/again": "sub",
    "data/far": "../far",
    "far/back": "../data",
  };
  const run = commandWithLinks({ ...links, "data/d.json": "../d.txt" }, { "far/c.json": {}, "d.txt": {} });
  assert.deepEqual(run.problems("validate -s s.json data/**/*.json"), [
    "data/d.json:1:1 required",
    "data/far/c.json:1:1 required",
  ]);
  assert.match(run("validate -s s.json data/**/*.json").stdout, /^4 documents, 2 invalid$/m);
  assert.equal(run("validate -s s.json **/again/*.json").stdout, "1 document, valid\n");
});

test("folders that all link to each other are refused", () => {
  const names = [..."abcdefghijkl"];
  const links = names.flatMap((from) => names.map((to) => [`data/${from}/${to}`, `../${to}`]));
  const { status, stderr } = commandWithLinks(Object.fromEntries(links))("validate -s s.json data/**/*.json");
  assert.equal(status, 2);
  assert.match(stderr, /more than 1000 paths of links/);
});

test("a folder that cannot be read is reported, unless the glob has no use for it", () => {
  const { cwd } = commandIn({ ...FILES, "data/.cache/c.json": {} });
  // Root can read anything, so the command runs as nobody, from a copy that nobody may read.
  const copy = temporaryFolder({ "package.json": '{ "type": "module" }' });
  for (const part of ["cli", "full.wasm"]) cpSync(join("dist", part), join(copy, "dist", part), { recursive: true });
  for (const folder of [cwd, copy]) chmodSync(folder, 0o755);
  const asNobody = ["--import", "data:text/javascript,if (process.getuid() === 0) process.setuid(65534)"];
  const validate = (glob) =>
    spawnSync(process.execPath, [...asNobody, join(copy, "dist/cli/gatehouse.js"), "-s", "s.json", glob], {
      cwd,
      encoding: "utf8",
      env: {},
    });
  const closed = ["data/sub", "data/.cache"].map((folder) => join(cwd, folder));
  for (const folder of closed) chmodSync(folder, 0);
  const [deep, inside, flat] = ["data/**/*.json", "data/sub/*.json", "data/*.json"].map(validate);
  for (const folder of closed) chmodSync(folder, 0o755);
  for (const { status, stderr } of [deep, inside])
    assert.deepEqual([status, stderr], [2, "data/sub: error: cannot be read: permission denied [file_error]\n"]);
  assert.equal(flat.status, 0);
});

const ROUTED = { "map.yaml": exampleText("support-desk.yaml"), "out.jsonl": "old\n" };
const ROUTE = "route -m map.yaml --format jsonl --json -o out.jsonl";
const STATES = '{"topic": "invoice"}\n'.repeat(10_000);

for (const signal of ["SIGINT", "SIGTERM", "SIGKILL"]) {
  test(`${signal} during -o ends the command, and leaves only the old file`, async () => {
    const { cwd } = commandIn(ROUTED);
    const child = spawn(process.execPath, [COMMAND, ...ROUTE.split(" ")], { cwd });
    // The complaint about the last line shows that the results before it have been written.
    child.stdin.write(`${STATES}{\n`);
    await once(child.stderr, "data");
    child.kill(signal);
    assert.deepEqual(await once(child, "exit"), [null, signal]);
    assert.deepEqual(readdirSync(cwd).sort(), Object.keys(ROUTED));
    assert.equal(readFileSync(join(cwd, "out.jsonl"), "utf8"), "old\n");
  });
}

test("-o writes a long result whole, and keeps the file's mode", () => {
  const run = commandIn(ROUTED);
  const file = join(run.cwd, "out.jsonl");
  chmodSync(file, 0o640);
  assert.equal(run(ROUTE, { input: STATES }).status, 0);
  assert.equal(readFileSync(file, "utf8"), run(ROUTE.replace("out.jsonl", "-"), { input: STATES }).stdout);
  assert.equal(statSync(file).mode & 0o777, 0o640);
  assert.deepEqual(readdirSync(run.cwd).sort(), Object.keys(ROUTED));
});

test("a glob for one ending in one folder finds what the matcher finds", () => {
  const names = ["B.JSON", ".hidden.json", "x.json.bak", "xjson", "a b.json", "folder.json/c.json", "d.tar.json"];
  const run = commandWithLinks(
    { "data/link.json": "sub/b.json", "data/to-folder.json": "sub", "data/broken.json": "gone", linked: "data" },
    Object.fromEntries(names.map((name) => [`data/${name}`, {}])),
  );
  for (const glob of ["data/*.json", "linked/*.JSON", "data/*.tar.json", "data/sub/*.json", "*.json"]) {
    const [plain, matched] = [glob, glob.replace("*", "?*")].map((typed) => run(`-s s.json --json ${typed}`).stdout);
    assert.match(plain, /"documents":[1-9]/);
    assert.equal(plain, matched);
  }
});

test("the files of a glob get the report that they get by name", () => {
  const valid = JSON.stringify({ name: "a" });
  const padded = (size) => valid.padEnd(size);
  const files = {
    "a-valid.json": valid,
    "b-invalid.json": "{}",
    "c-empty.json": "",
    "d-at-limit.json": padded(100),
    "e-past-limit.json": padded(101),
    "f-large.json": padded(300_000),
    "g-wrong-at-its-end.json": `${padded(300_000)}x`,
    "h-two-lines.jsonl": `${valid}\n${valid}\n`,
    "i-valid.yaml": "name: a",
    "j-valid.json": valid,
  };
  const run = commandIn({ "s.json": PERSON, ...files });
  const outputOf = (args) => run(`-s s.json --json ${args}`).stdout;
  for (const [options, invalid] of [
    ["", 3],
    ["--max-bytes 100 ", 5],
  ]) {
    const output = outputOf(`${options}?-*`);
    assert.equal(output, outputOf(options + Object.keys(files).join(" ")));
    assert.ok(output.includes(`"documents":11,"invalid":${invalid},`), output);
  }
});
