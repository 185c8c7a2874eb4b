// The official clients talk to a mock on the loopback interface. No live API is called.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { json } from "node:stream/consumers";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { createReplyGuard } from "json-gatehouse";
import { listen } from "../../support/loopback.js";
import { lamp, order } from "../../support/reply-cases.js";

const source = "tests/package/reply/sdk-calls.ts";

/** For each API, the response that carries a value as text or as a tool call, at a cost of 30 tokens. */
const responses = {
  "openai-chat": (text, isTool) => ({
    choices: [
      {
        finish_reason: isTool ? "tool_calls" : "stop",
        message: isTool
          ? { tool_calls: [{ type: "function", function: { name: "order", arguments: text } }] }
          : { content: text },
      },
    ],
    usage: { total_tokens: 30 },
  }),
  "openai-responses": (text, isTool) => ({
    object: "response",
    status: "completed",
    output: [
      isTool
        ? { type: "function_call", name: "order", arguments: text }
        : { type: "message", content: [{ type: "output_text", text }] },
    ],
    usage: { total_tokens: 30 },
  }),
  anthropic: (text, isTool) => ({
    type: "message",
    role: "assistant",
    stop_reason: isTool ? "tool_use" : "end_turn",
    content: [isTool ? { type: "tool_use", name: "order", input: JSON.parse(text) } : { type: "text", text }],
    usage: { input_tokens: 20, output_tokens: 10 },
  }),
  gemini: (text, isTool) => ({
    candidates: [
      {
        finishReason: "STOP",
        content: { parts: [isTool ? { functionCall: { name: "order", args: JSON.parse(text) } } : { text }] },
      },
    ],
    usageMetadata: { totalTokenCount: 30 },
  }),
  "gemini-interactions": (text, isTool) => ({
    id: "1",
    status: isTool ? "requires_action" : "completed",
    steps: [
      isTool
        ? { type: "function_call", id: "1", name: "order", arguments: JSON.parse(text) }
        : { type: "model_output", content: [{ type: "text", text }] },
    ],
    usage: { total_tokens: 30 },
  }),
};

test("the clients' types need no cast", () => {
  const flags = "--ignoreConfig --noEmit --strict --skipLibCheck --module nodenext --target es2022 --types node";
  const { status, stdout } = spawnSync("node_modules/.bin/tsc", [...flags.split(" "), source], { encoding: "utf8" });
  assert.equal(status, 0, stdout);
});

test("each client goes through run: the schema is sent, and a bad reply is corrected", async (context) => {
  const outfile = "build/reply/sdk-calls.js";
  await build({ entryPoints: [source], outfile, format: "esm" });
  const { callsTo } = await import(pathToFileURL(outfile));
  let requests = [];
  let respond;
  const origin = await listen(context, async (request, response) => {
    requests.push(JSON.stringify(await json(request)));
    response.setHeader("content-type", "application/json");
    response.end(JSON.stringify(respond(JSON.stringify(requests.length === 1 ? { ...lamp, qty: 0 } : lamp))));
  });

  for (const [name, call] of Object.entries(callsTo(origin, order))) {
    await context.test(name, async () => {
      const [api, use] = name.split(" ");
      requests = [];
      respond = (text) => responses[api](text, use === "tool");
      const { value, attempts, tokens, error } = await call();
      assert.ifError(error);
      assert.deepEqual([value, attempts.length, tokens], [lamp, 2, 60]);
      const { providerSchema } = createReplyGuard(order, { provider: api.split("-")[0] });
      assert.ok(requests[0].includes(JSON.stringify(providerSchema)), requests[0]);
      assert.ok(requests[1].includes("must be at least 1"), requests[1]);
    });
  }
});
