// Each framework is the real package, and accepts and rejects through ours.
import assert from "node:assert/strict";
import { test } from "node:test";
import jsonForms from "@jsonforms/core";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { CallToolRequestSchema, ElicitRequestSchema, ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { getFirstMatchingOption, retrieveSchema } from "@rjsf/utils";
import { initTRPC } from "@trpc/server";
import Fastify from "fastify";
import { checkTypes, importInstalled } from "./support/project.js";
import { startWorker } from "./support/workerd.js";

const { compile } = await importInstalled("json-gatehouse/validate");
const { Ajv } = await importInstalled("json-gatehouse/ajv");
const { createMcpValidator } = await importInstalled("json-gatehouse/mcp");
const { createValidator } = await importInstalled("json-gatehouse/rjsf");

const person = {
  type: "object",
  properties: { age: { title: "Age", type: "integer", minimum: 18 } },
  required: ["age"],
};

test("Hono in workerd", async (context) => {
  const fetch = await startWorker(context, {
    source: `
      import { sValidator } from "@hono/standard-validator";
      import { Hono } from "hono";
      import { compile } from "json-gatehouse/validate";
      const schema = ${JSON.stringify(person)};
      const app = new Hono();
      for (const [target, coerce] of [["json", false], ["query", "query"], ["form", "form"]]) {
        app.post("/" + target, sValidator(target, compile(schema, { coerce })), (c) => c.json(c.req.valid(target)));
      }
      export default app;`,
  });
  const post = (path, type, body) => fetch(path, { method: "POST", headers: { "content-type": type }, body });
  for (const send of [
    (age) => post("/json", "application/json", JSON.stringify({ age })),
    (age) => post(`/query?age=${age}`, "text/plain", ""),
    (age) => post("/form", "application/x-www-form-urlencoded", `age=${age}`),
  ]) {
    assert.deepEqual(await (await send(36)).json(), { age: 36 });
    const refused = await send(3);
    assert.equal(refused.status, 400);
    assert.deepEqual((await refused.json()).error, [
      { code: "minimum", message: "Age must be at least 18", path: ["age"] },
    ]);
  }
});

test("Fastify, with its usual options and a shared schema", async (context) => {
  const options = { coerceTypes: "array", useDefaults: true, removeAdditional: true };
  function buildValidator(schemas) {
    const ajv = new Ajv({ ...options, schemas });
    return ({ schema }) => ajv.compile(schema);
  }
  const app = Fastify({ schemaController: { compilersFactory: { buildValidator } } });
  context.after(() => app.close());
  app.addSchema({ $id: "person", ...person, additionalProperties: false });
  const querystring = {
    type: "object",
    properties: { page: { type: "integer", default: 1 }, ids: { type: "array", items: { type: "integer" } } },
  };
  const headers = { type: "object", properties: { "x-try": { type: "integer" } } };
  app.post("/", { schema: { body: { $ref: "person#" }, querystring, headers } }, ({ body, query, headers }) => ({
    body,
    query,
    tries: headers["x-try"],
  }));
  const post = (url, payload) => app.inject({ method: "POST", url, payload, headers: { "X-Try": "2" } });

  assert.deepEqual((await post("/?ids=4", { age: "36", admin: true })).json(), {
    body: { age: 36 },
    query: { ids: [4], page: 1 },
    tries: 2,
  });
  for (const [url, payload, message] of [
    ["/", { age: 3 }, "body/age must be at least 18"],
    ["/?page=0x10", { age: 36 }, "querystring/page must be an integer"],
    ["/", undefined, "body must be an object"],
  ]) {
    const reply = (await post(url, payload)).json();
    assert.deepEqual([reply.statusCode, reply.message], [400, message]);
  }
});

test("tRPC", async () => {
  const { router, procedure } = initTRPC.create();
  const caller = router({ next: procedure.input(compile(person)).query(({ input }) => input.age + 1) }).createCaller(
    {},
  );
  assert.equal(await caller.next({ age: 36 }), 37);
  await assert.rejects(caller.next({}), { code: "BAD_REQUEST", message: "Age is required" });
});

test("JSON Forms' core", () => {
  const { Actions, coreReducer, errorAt, isVisible } = jsonForms;
  const ajv = new Ajv({ allErrors: true, verbose: true, strict: false, addUsedSchema: false });
  const messagesFor = (data) =>
    errorAt(
      "age",
      person.properties.age,
    )(coreReducer(undefined, Actions.init(data, person, undefined, { ajv }))).map(({ message }) => message);
  assert.deepEqual(messagesFor({ age: 36 }), []);
  assert.deepEqual(messagesFor({ age: 3 }), ["must be at least 18"]);
  assert.deepEqual(messagesFor({}), ["must have required property 'age'"]);

  const control = {
    type: "Control",
    rule: { effect: "SHOW", condition: { scope: "#/properties/age", schema: { minimum: 65 } } },
  };
  assert.deepEqual(
    [70, 36].map((age) => isVisible(control, { age }, undefined, ajv)),
    [true, false],
  );
});

test("an MCP client checks tools' results, and a server what it elicits", async (context) => {
  const jsonSchemaValidator = createMcpValidator();
  const server = new Server({ name: "server", version: "1" }, { capabilities: { tools: {} }, jsonSchemaValidator });
  const client = new Client(
    { name: "client", version: "1" },
    { capabilities: { elicitation: { form: {} } }, jsonSchemaValidator },
  );
  const tools = [
    { name: "echo", inputSchema: { type: "object" }, outputSchema: person },
    { name: "broken", inputSchema: { type: "object" }, outputSchema: { type: "object", $ref: "#/nowhere" } },
  ];
  let answer;
  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools }));
  server.setRequestHandler(CallToolRequestSchema, ({ params }) => ({
    content: [],
    structuredContent: params.arguments,
  }));
  client.setRequestHandler(ElicitRequestSchema, () => ({ action: "accept", content: answer }));
  const [near, far] = InMemoryTransport.createLinkedPair();
  await Promise.all([server.connect(far), client.connect(near)]);
  context.after(() => client.close());

  await client.listTools();
  assert.deepEqual((await client.callTool({ name: "echo", arguments: { age: 36 } })).structuredContent, { age: 36 });
  await assert.rejects(client.callTool({ name: "echo", arguments: { age: 3 } }), /data\/age must be at least 18/);
  await assert.rejects(client.callTool({ name: "broken", arguments: {} }), /the schema is not valid/);

  const elicit = () => server.elicitInput({ message: "Age?", requestedSchema: person });
  answer = { age: 36 };
  assert.deepEqual((await elicit()).content, answer);
  answer = { age: 3 };
  await assert.rejects(elicit(), /data\/age must be at least 18/);
});

test("RJSF's utilities pick branches through references to the root", () => {
  const validator = createValidator();
  const schema = {
    definitions: { person },
    if: { $ref: "#/definitions/person" },
    then: { title: "Adult" },
    else: { title: "Child" },
  };
  assert.deepEqual(
    [36, 3].map((age) => retrieveSchema(validator, schema, schema, { age }).title),
    ["Adult", "Child"],
  );
  assert.equal(
    getFirstMatchingOption(validator, { age: 36 }, [{ type: "string" }, { $ref: "#/definitions/person" }], schema),
    1,
  );

  function customValidate(_, errors) {
    errors.address.zip.addError("Unknown");
    return errors;
  }
  const shout = (errors) => errors.map((error) => ({ ...error, message: `${error.message}!` }));
  assert.deepEqual(validator.validateFormData({}, person, customValidate, shout).errorSchema, {
    age: { __errors: ["Age is required!"] },
    address: { zip: { __errors: ["Unknown"] } },
  });
  assert.match(validator.rawValidation({ type: "text" }, 1).validationError.message, /\/type/);
});

test("types are inferred, and fit each interface", async () => {
  const source = `
    import type { jsonSchemaValidator } from "@modelcontextprotocol/sdk/validation/types.js";
    import type { ValidatorType } from "@rjsf/utils";
    import type { StandardJSONSchemaV1, StandardSchemaV1 } from "@standard-schema/spec";
    import { createMcpValidator } from "json-gatehouse/mcp";
    import { createValidator } from "json-gatehouse/rjsf";
    import { compile, type Validator } from "json-gatehouse/validate";
    const validator = compile(${JSON.stringify(person)} as const);
    export const standard: StandardSchemaV1 & StandardJSONSchemaV1 = validator;
    export const right: StandardSchemaV1.InferOutput<typeof validator> = { age: 36 };
    // @ts-expect-error
    export const wrong: StandardSchemaV1.InferOutput<typeof validator> = { age: "36" };
    export const age: number | undefined = validator.read({}).value?.age;
    export const named: Validator<{ title: string }> = compile<{ title: string }>("{}");
    export const loose: Validator = compile(JSON.parse("{}"));
    export const adapters: [ValidatorType, jsonSchemaValidator] = [createValidator(), createMcpValidator()];`;
  assert.equal(await checkTypes({ "a.mts": source }, { skipLibCheck: true }), "");
});
