import { pretty } from "../text/format.js";
import type { Example } from "../view.js";

const schema = pretty({
  type: "object",
  required: ["summary", "priority", "refund"],
  properties: {
    summary: { type: "string", maxLength: 80 },
    priority: { enum: ["low", "normal", "high"] },
    refund: { type: "boolean" },
    amount: { type: "number", minimum: 0 },
  },
});

const example = (name: string, reply: string): Example<"schema" | "reply" | "provider"> => ({
  name,
  inputs: { schema, reply, provider: "openai" },
});

const answer = (priority: string, amount: number) =>
  pretty({ summary: "Charged twice", priority, refund: true, amount });

export const examples = [
  example(
    "Messy, but clear",
    `<think>Two charges, so one goes back.</think>
Sure! Here is the ticket:

\`\`\`json
{
  summary: 'Charged twice for one order',
  "priority": "High", // money is involved
  "refund": True,
  "amount": 49.90,
}
\`\`\``,
  ),
  example("Cut off", answer("high", 490).slice(0, -3)),
  example("Two answers", `${answer("high", 49.9)}\nOr perhaps:\n${answer("low", 0)}`),
  example("Breaks the schema", answer("critical", -5)),
  example("A refusal", "I'm sorry, but I can't help with that request."),
];
