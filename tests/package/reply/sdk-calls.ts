// Each official client through `run`, as a user would write it. sdks.test.js checks the types, then runs it.
import Anthropic from "@anthropic-ai/sdk";
import { GoogleGenAI } from "@google/genai";
import { createReplyGuard, type Provider, type ReplyRun } from "json-gatehouse";
import OpenAI from "openai";

interface Order {
  name: string;
  qty: number;
}

export function callsTo(baseURL: string, schema: object): Record<string, () => Promise<ReplyRun<Order>>> {
  const apiKey = "mock";
  const model = "mock";
  const options = { prompt: "Order two lamps." };
  const guardFor = (provider: Provider) => createReplyGuard<Order>(schema, { provider, name: "order" });
  const openai = new OpenAI({ baseURL, apiKey, maxRetries: 0 });
  const anthropic = new Anthropic({ baseURL, apiKey, maxRetries: 0 });
  const google = new GoogleGenAI({ apiKey, vertexai: false, httpOptions: { baseUrl: baseURL } });
  const [gpt, claude, gemini] = [guardFor("openai"), guardFor("anthropic"), guardFor("gemini")];

  const calls: Record<string, () => Promise<ReplyRun<Order>>> = {};
  for (const use of ["outputFormat", "tool"] satisfies ("outputFormat" | "tool")[]) {
    calls[`openai-chat ${use}`] = () =>
      gpt.run(
        ({ messages, signal }) =>
          openai.chat.completions.create({ model, messages, ...gpt[use]("openai-chat") }, { signal }),
        options,
      );
    calls[`openai-responses ${use}`] = () =>
      gpt.run(
        ({ messages }) => openai.responses.create({ model, input: messages, ...gpt[use]("openai-responses") }),
        options,
      );
    calls[`anthropic ${use}`] = () =>
      claude.run(
        ({ messages }) => anthropic.messages.create({ model, max_tokens: 500, messages, ...claude[use]("anthropic") }),
        options,
      );
    calls[`gemini ${use}`] = () =>
      gemini.run(
        ({ contents }) => google.models.generateContent({ model, contents, config: gemini[use]("gemini") }),
        options,
      );
    calls[`gemini-interactions ${use}`] = () =>
      gemini.run(
        ({ prompt }) => google.interactions.create({ model, input: prompt, ...gemini[use]("gemini-interactions") }),
        options,
      );
  }
  return calls;
}
