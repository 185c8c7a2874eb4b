import { DESK, LAMP, lamp, order, replies, value } from "../../support/reply-cases.js";

const chat = (message, finish_reason = "stop") => ({ choices: [{ finish_reason, message }] });
const calls = (...pairs) =>
  chat({ tool_calls: pairs.map(([name, text]) => ({ function: { name, arguments: text } })) }, "tool_calls");
const responses = (output, more) => ({ object: "response", status: "completed", output, ...more });
const message = (text) => ({ type: "message", content: [{ type: "output_text", text }] });
const anthropic = (stop_reason, ...content) => ({ type: "message", role: "assistant", stop_reason, content });
const block = (text) => ({ type: "text", text });
const gemini = (finishReason, ...parts) => ({ candidates: [{ finishReason, content: { parts } }] });
const incomplete = (reason) => responses([message(LAMP)], { status: "incomplete", incomplete_details: { reason } });

export default [
  replies("OpenAI", order, [
    ["content", chat({ content: LAMP, refusal: null, reasoning_content: DESK }), value(lamp)],
    ["the response as text", JSON.stringify(chat({ content: LAMP }, "length")), "truncated"],
    ["a server that says stop after a cut", chat({ content: LAMP.slice(0, -1) }), "truncated"],
    ["a filter", chat({ content: LAMP }, "content_filter"), "refusal"],
    ["a refusal that was cut", chat({ refusal: "I will n" }, "length"), { outcome: "refusal", refusal: "I will n" }],
    ["a refusal in words that was cut", chat({ content: "I can't help with that. You co" }, "length"), "refusal"],
    ["an unfinished message alone", { ...message(LAMP), role: "assistant", status: "incomplete" }, "truncated"],
    [
      "a cut that only the gateway's provider reports",
      { choices: [{ ...chat({ content: LAMP }).choices[0], native_finish_reason: "MAX_TOKENS" }] },
      "truncated",
    ],
    ["a cut in camel case", { role: "assistant", stopReason: "max_tokens", content: [block(LAMP)] }, "truncated"],
    ["no content", chat({ content: null }), "no_json"],
    ["a chunk", { choices: [{ finish_reason: "stop", delta: { content: LAMP } }] }, "truncated"],
    ["a tool call", calls(["save", LAMP]), value(lamp)],
    ["two tool calls", calls(["save", LAMP], ["save", DESK]), "ambiguous"],
    ["a cut second call", calls(["save", LAMP], ["save", '{"na']), "truncated"],
    ["a function call", responses([{ type: "reasoning" }, { type: "function_call", arguments: LAMP }]), value(lamp)],
    ["an unfinished item", responses([{ type: "function_call", status: "incomplete", arguments: LAMP }]), "truncated"],
    ["a repeated message", responses([message(LAMP), message(LAMP)]), value(lamp, "repeated_value")],
    ["too many tokens", incomplete("max_output_tokens"), "truncated"],
    ["filtered", incomplete("content_filter"), "refusal"],
    ["failed", responses([message(LAMP)], { status: "failed" }), "invalid"],
  ]),
  replies("A streamed call", { type: "object" }, [
    ["that failed, as text", '{"error": {"message": "Overloaded", "type": "server_error"}}', "invalid"],
    ["that goes on", gemini("STOP", { functionCall: { name: "save", willContinue: true } }), "truncated"],
  ]),
  replies("Anthropic", order, [
    ["text after thinking", anthropic("end_turn", { type: "thinking", thinking: DESK }, block(LAMP)), value(lamp)],
    ["a tool call after text", anthropic("tool_use", block(DESK), { type: "tool_use", input: lamp }), value(lamp)],
    ["a refusal", anthropic("refusal", block(LAMP)), "refusal"],
    ["a full context", anthropic("model_context_window_exceeded", block(LAMP)), "truncated"],
    ["a pause", anthropic("pause_turn", block(LAMP)), "truncated"],
    ["a running stream", anthropic(null, block(LAMP)), "truncated"],
    ["failed enforcement", anthropic("schema_enforcement_failed", block(LAMP)), "invalid"],
  ]),
  replies("Gemini", order, [
    ["a function call", gemini("STOP", { functionCall: { name: "save", args: lamp } }), value(lamp)],
    ["too many tokens", gemini("MAX_TOKENS", { text: LAMP }), "truncated"],
    ["safety", gemini("SAFETY"), "refusal"],
    ["a blocked prompt", { promptFeedback: { blockReason: "OTHER" } }, "refusal"],
    ["a new reason", gemini("SOMETHING_NEW", { text: LAMP }), "invalid"],
    ["an interaction", { status: "completed", steps: [{ type: "model_output", content: [block(LAMP)] }] }, value(lamp)],
    ["an interaction over budget", { status: "budget_exceeded", steps: [] }, "truncated"],
  ]),
  replies("Other objects", order, [
    ["the value itself", lamp, { outcome: "invalid", errors: [{ code: "unknown_response" }] }],
    ["null", null, "no_json"],
  ]),
  replies(
    "A named tool",
    order,
    [
      ["among others", calls(["search", DESK], ["save", LAMP]), value(lamp)],
      ["not called", calls(["search", DESK]), { outcome: "invalid", errors: [{ code: "other_tool" }] }],
    ],
    { name: "save" },
  ),
];
