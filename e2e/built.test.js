// Built modules as users get them: from the packed command, in each kind of runtime, with their sizes and their types.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { gzipSync } from "node:zlib";
import * as vite from "vite";
import webpack from "webpack";
import { SIGN_UP } from "../tests/support/built.js";
import { needsData, readDataLines } from "../tests/support/data.js";
import { gzippedSize } from "../tests/support/sizes.js";
import { isQuick } from "../tools/build/cmake.js";
import { BARE_PAGE, openPage, resultOfPage, STRICT_CSP, WASM_CSP } from "./support/browser.js";
import { checkTypes, execute, importInstalled, installed, workspace } from "./support/project.js";
import { testSize } from "./support/size-tests.js";
import { startWorker } from "./support/workerd.js";

const optimised = { skip: isQuick() && "a quick build has one large binary" };
const { build, buildAll } = await importInstalled("json-gatehouse/build");

/** A project with sign-up.js and verdict.js. */
async function projectWith(files, ...flags) {
  const cwd = workspace({ "sign-up.json": JSON.stringify(SIGN_UP), ...files });
  const command = (...args) =>
    execute(process.execPath, [installed("dist/cli/gatehouse.js"), "build", "sign-up.json", ...args, ...flags], {
      cwd,
    });
  await command("-o", "sign-up.js");
  await command("-o", "verdict.js", "--only", "verdict");
  return cwd;
}

const APP = `
  import signUp from "./sign-up.js";
  import verdict from "./verdict.js";
  const result = () => [
    verdict.isValid({ email: "ada@example.com", handle: "ada", topics: ["a"] }),
    verdict.isValidJson('{"email": "ada@example.com", "handle": "Ada"}'),
    signUp.read(new URLSearchParams("email=ada@example.com&handle=ada&age=30")).value,
    signUp.validateJson('{"email": "ada", "handle": "ada", "age": 3}').errors.map(({ code }) => code),
  ];`;
const EXPECTED = [true, false, { email: "ada@example.com", handle: "ada", age: 30 }, ["format", "minimum"]];

const BUNDLERS = {
  async Vite(root) {
    await vite.build({ root, configFile: false, logLevel: "error" });
    return { folder: join(root, "dist") };
  },
  async webpack(context) {
    const output = { path: join(context, "dist"), publicPath: "/" };
    const stats = await promisify(webpack)({ mode: "production", context, entry: "./main.js", output });
    assert.deepEqual(stats.toJson().errors, []);
    return { folder: output.path, files: { "index.html": readFileSync(join(context, "index.html")) } };
  },
};

test("they run in Node", async () => {
  const cwd = await projectWith({ "main.js": `${APP} console.log(JSON.stringify(result()));` });
  assert.deepEqual(JSON.parse(await execute(process.execPath, ["main.js"], { cwd })), EXPECTED);
});

test("they run in workerd, under its lower limits unless the build set others", async (context) => {
  const folder = await projectWith({
    "any.js": build({ type: "string" }, { only: "verdict" }).code,
    "roomy.js": build({ type: "string" }, { only: "verdict", limits: { documentBytes: 2 ** 26 } }).code,
    "main.js": `${APP}
      import any from "./any.js";
      import roomy from "./roomy.js";
      const large = () => new TextEncoder().encode('"' + "a".repeat(17 * 2 ** 20) + '"');
      export default { fetch: () => Response.json([result(), any.isValidJson(large()), roomy.isValidJson(large())]) };`,
  });
  const fetch = await startWorker(context, join(folder, "main.js"));
  assert.deepEqual(await (await fetch()).json(), [EXPECTED, false, true]);
});

const FORM = BARE_PAGE.replace(
  "<main></main>",
  '<form><input name="email"><input name="handle"><button name="plan" value="team">Send</button></form>',
);
const LATE = `
  import { bindForm } from "json-gatehouse/late";
  globalThis.sent = [];
  const onLoadError = () => {};
  bindForm(document.forms[0], () => import("./sign-up.js"), { onSubmit: (value) => sent.push(value), onLoadError });`;

for (const [name, bundler] of Object.entries(BUNDLERS)) {
  for (const [csp, flags, options] of [
    [WASM_CSP, [], {}],
    [STRICT_CSP, ["--plain-js"], optimised],
  ]) {
    test(`they run in Chromium from ${name}, under ${csp}`, options, async (context) => {
      const folder = await projectWith(
        { "index.html": BARE_PAGE, "main.js": `${APP} globalThis.result = result();` },
        ...flags,
      );
      assert.deepEqual(await resultOfPage(context, { ...(await bundler(folder)), csp }), EXPECTED);
    });
  }

  test(`loaded late from ${name}, a form holds its submission, shows a failure and tries again`, async (context) => {
    const { page, url } = await openPage(
      context,
      await bundler(await projectWith({ "index.html": FORM, "main.js": LATE })),
    );
    const sent = () => page.evaluate(() => globalThis.sent);
    let answer = (route) => route.abort();
    await page.route("**/*.js*", (route) => answer(route));
    await page.fill("[name=email]", "ada");
    await page.fill("[name=handle]", "ada");
    await page.click("button");
    await page.getByRole("alert").getByText("could not be checked").waitFor();

    let release;
    const released = new Promise((resolve) => {
      release = resolve;
    });
    answer = (route) => released.then(() => route.continue());
    await page.press("[name=email]", "Enter");
    assert.deepEqual([await sent(), page.url()], [[], url]);
    release();
    await page.locator("[name=email][aria-invalid]").waitFor();
    assert.deepEqual([await sent(), await page.getByText("could not be checked").count()], [[], 0]);

    await page.fill("[name=email]", "ada@example.com");
    await page.click("button");
    assert.deepEqual(await sent(), [{ email: "ada@example.com", handle: "ada", plan: "team" }]);
  });
}

for (const entry of ["built", "form"]) {
  test(`bindForm of /${entry} takes a built module, with its own rules and further ones`, async (context) => {
    const folder = await projectWith({
      "index.html": FORM,
      "main.js": `
        import { bindForm } from "json-gatehouse/${entry}";
        import signUp from "./sign-up.js";
        const [form] = document.forms;
        form.email.value = "ada@example.com";
        form.handle.value = "ada";
        const own = signUp.with({ rules: [{ path: ["handle"], check: async () => "Taken" }] });
        const bound = bindForm(form, own, { rules: [{ path: ["email"], check: () => "Barred" }] });
        globalThis.result = bound.validateAsync().then(({ errors }) => errors.map(({ message }) => message));`,
    });
    assert.deepEqual(await resultOfPage(context, await BUNDLERS.Vite(folder)), ["Taken", "Barred"]);
  });
}

for (const [file, sizes] of [
  ["./verdict.js", { target: 25_000, browser: 33_500, workerd: 34_800 }],
  ["./sign-up.js", { target: 50_000, browser: 57_800, workerd: 61_900 }],
]) {
  testSize(`${file} with its runtime`, sizes, async (runtime) => {
    const folder = await projectWith({ "all.js": `export { default as validator } from "${file}";` });
    return gzippedSize("./all.js", runtime, folder);
  });
}

test("loaded late, a form adds at most 2 kB gzipped to the page's own script", async (context) => {
  const { folder } = await BUNDLERS.Vite(await projectWith({ "index.html": FORM, "main.js": LATE }));
  const scripts = readFileSync(join(folder, "index.html"), "utf8").match(/assets\/[^"]+/g);
  const size = scripts.reduce((sum, file) => sum + gzipSync(readFileSync(join(folder, file))).length, 0);
  context.diagnostic(`${size} bytes`);
  assert.ok(size <= 2000, `${size} bytes`);
});

test("the types follow recursion, references, unions, defaults and functions", async () => {
  const schemas = { "money.json": { type: "object", properties: { cents: { type: "integer" } }, required: ["cents"] } };
  const tree = {
    type: "object",
    description: "Ends a comment: */",
    properties: {
      children: { type: "array", items: { $ref: "#" } },
      price: { $ref: "money.json" },
      open: { type: "boolean", default: true },
    },
    additionalProperties: false,
  };
  const shape = {
    type: "object",
    oneOf: [
      {
        properties: {
          kind: { const: "dot" },
          at: { type: "array", prefixItems: [{ type: "number" }], items: false, minItems: 1 },
        },
        required: ["kind", "at"],
      },
      {
        properties: { kind: { const: "text" }, "the text": { type: ["string", "null"], format: "even" } },
        required: ["kind"],
      },
    ],
  };
  const module = buildAll({ tree, shape }, { schemas, defaults: true, formats: { even: true } });
  const source = `
    import { bindForm } from "json-gatehouse/built";
    import * as late from "json-gatehouse/late";
    import { shape, type Tree, tree } from "./all.js";
    import signUp from "./sign-up.js";
    const read = tree.read({});
    export const cents: number | undefined = read.value?.children?.[0]?.children?.[0]?.price?.cents;
    export const open: boolean = read.valid && read.value.open;
    // @ts-expect-error
    export const closed: Tree = { open: true, other: 1 };
    // @ts-expect-error
    shape.isValid({});
    const value: unknown = null;
    export const at: number = shape.with({ formats: { even: () => true } }).isValid(value) && value.kind === "dot" ? value.at[0] : 0;
    bindForm(document.forms[0], signUp, { onSubmit: ({ plan }) => plan satisfies "free" | "team" | "company" | undefined });
    late.bindForm(document.forms[0], () => import("./sign-up.js"), { onSubmit: ({ email }) => email.trim() });`;
  assert.equal(
    await checkTypes({ "all.d.ts": module.types, "sign-up.d.ts": build(SIGN_UP).types, "main.ts": source }),
    "",
  );
});

test("the type of each real schema admits its valid documents", needsData, async () => {
  const samples = readDataLines("real-schemas.jsonl").filter((_, index) => index % 4 === 0);
  const files = samples.flatMap((line, index) => {
    const { schema, tests } = JSON.parse(line);
    const values = tests.flatMap(({ valid, data }) => (valid ? [data] : []));
    const use = `import type { Value } from "./s${index}.js"; export const values: Value[] = ${JSON.stringify(values)};`;
    return [
      [`s${index}.d.ts`, build(schema, { only: "verdict" }).types],
      [`use${index}.ts`, use],
    ];
  });
  assert.equal(await checkTypes(Object.fromEntries(files)), "");
});
