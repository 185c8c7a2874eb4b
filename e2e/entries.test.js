// The entries and their binaries: what each can do alone, what it weighs, and what an application pays for several.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import * as vite from "vite";
import { gzippedSize } from "../tests/support/sizes.js";
import { entriesByBinary } from "../tools/build/entries.js";
import { bundle } from "./support/bundle.js";
import { execute, project, root, workspace } from "./support/project.js";
import { testSize } from "./support/size-tests.js";

const SIZES = {
  validate: { target: 121_000, browser: 137_200, workerd: 153_000 },
  api: { target: 145_000, browser: 145_000, workerd: 164_000 },
  route: { target: 159_500, browser: 157_500, workerd: 177_000 },
  decide: { target: 159_500, browser: 159_500, workerd: 177_800 },
  reply: { target: 170_500, browser: 192_000, workerd: 217_600 },
};
/** The tools that only the root has, by the subject whose cases call them. */
const ROOT_ONLY = {
  validate: [],
  api: ["checkApi"],
  route: ["checkRouteMap", "diffRouteMaps"],
  reply: ["lintSchema"],
  decide: ["calibrate", "evaluate"],
  contract: [],
};

const specifierOf = (entry) => (entry === "index" ? "json-gatehouse" : `json-gatehouse/${entry}`);
const binariesIn = (code) => code.match(/could not compile its WebAssembly/g).length;
const outputOf = async (source) =>
  JSON.parse(await execute(process.execPath, [join(workspace({ "main.js": source }), "main.js")], { cwd: root }));

for (const [entry, sizes] of Object.entries(SIZES)) {
  testSize(`/${entry}`, sizes, (runtime) => gzippedSize(specifierOf(entry), runtime, project()));
}

for (const [subject, tools] of Object.entries(ROOT_ONLY)) {
  test(`/${subject} passes its subject's cases without the root`, async () => {
    const url = (path) => JSON.stringify(pathToFileURL(join(root, path)));
    const { count, failures } = await outputOf(`
      import * as entry from "json-gatehouse/${subject}";
      import run from ${url(`tests/runners/${subject}.js`)};
      import { runCases } from ${url("tests/support/run-cases.js")};
      import { casesText } from ${url("tests/support/subjects.js")};
      const absent = () => { throw new Error("only in the root"); };
      const library = { ...Object.fromEntries(${JSON.stringify(tools)}.map((name) => [name, absent])), ...entry };
      const cases = JSON.parse(casesText("${subject}"));
      const all = await runCases(library, run, cases);
      const failures = all.filter((failure) => !failure.includes("only in the root"));
      console.log(JSON.stringify({ count: cases.length - all.length, failures }));`);
    assert.deepEqual(failures.slice(0, 10), []);
    assert.ok(count > 0);
  });
}

test("the entries on one binary share one copy of it in a bundle", async () => {
  for (const entries of Object.values(entriesByBinary())) {
    const source = entries.map((entry, index) => `export * as entry${index} from "${specifierOf(entry)}";`).join("\n");
    assert.equal(binariesIn(await bundle({ source })), 1, entries.join());
  }
});

test("Vite bundles the root and /full/form with one binary", async () => {
  const folder = workspace({
    "main.js": `
      import { compile, createRouter } from "json-gatehouse";
      import { bindForm } from "json-gatehouse/full/form";
      globalThis.used = [compile, createRouter, bindForm];`,
  });
  const build = { rollupOptions: { input: join(folder, "main.js"), output: { entryFileNames: "main.js" } } };
  await vite.build({ root: folder, configFile: false, logLevel: "error", build });
  assert.equal(binariesIn(readFileSync(join(folder, "dist/main.js"), "utf8")), 1);
});

test("with the root imported, no other binary is compiled, bundled or not", async () => {
  const source = `
    import { createMcpValidator } from "json-gatehouse/mcp";
    import { createReplyGuard } from "json-gatehouse/reply";
    import { compile } from "json-gatehouse";
    let compiled = 0;
    WebAssembly.Module = new Proxy(WebAssembly.Module, { construct: (Module, args) => ++compiled && new Module(...args) });
    const verdicts = [
      createMcpValidator().getValidator({ type: "string" })(1).valid,
      createReplyGuard({ type: "object" }).read("{}").outcome,
      compile({ type: "string" }).isValid("a"),
    ];
    console.log(JSON.stringify({ compiled, verdicts }));`;
  for (const program of [source, await bundle({ source })]) {
    assert.deepEqual(await outputOf(program), { compiled: 1, verdicts: [false, "value", true] });
  }
});
