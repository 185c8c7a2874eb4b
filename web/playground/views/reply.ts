import { createReplyGuard, lintSchema, type Provider, type Reading, type ReplyOutcome } from "json-gatehouse";
import { examples } from "../examples/reply.js";
import { count, pretty, words } from "../text/format.js";
import { choice } from "../ui/controls.js";
import { type Child, element, fill } from "../ui/dom.js";
import { Editor } from "../ui/editor.js";
import { badge, badgeRow, card, columns, output, stack, type Tone, verdict } from "../ui/panels.js";
import { buildFrom, problemList, problemsOf, refusal } from "../ui/problems.js";
import type { View } from "../view.js";

const PROVIDERS: Record<Provider, string> = { openai: "OpenAI", anthropic: "Anthropic", gemini: "Gemini" };

const OUTCOMES: Record<ReplyOutcome, [Tone, string, string]> = {
  value: ["good", "A valid answer", "It matches your original schema."],
  refusal: ["warn", "A refusal", "The model declined."],
  truncated: ["bad", "Cut off", "The end is missing, and Gatehouse never guesses it."],
  ambiguous: ["bad", "Ambiguous", "The reply could be read in more than one way."],
  invalid: ["bad", "Not valid", "The JSON is broken, or fails the schema."],
  no_json: ["bad", "No JSON", "There is only prose."],
};

const code = `import { createReplyGuard } from "json-gatehouse";

const guard = createReplyGuard(schema, { provider: "openai" }); // send guard.providerSchema
const { outcome, value, repairs, errors } = guard.read(textOrResponse);`;

function describeReading({ outcome, value, repairs, errors, refusal: said }: Reading): Child {
  const made = repairs.map(({ code, instanceLocation }) => badge("plain", `${words(code)} ${instanceLocation}`.trim()));
  return [
    verdict(...OUTCOMES[outcome]),
    badgeRow("Repaired", made),
    outcome === "value" && element("pre", {}, pretty(value)),
    said ? element("pre", {}, said) : problemList(problemsOf("The reply", errors)),
  ];
}

export function createView(): View<"schema" | "reply" | "provider"> {
  const schema = new Editor("Schema", { size: "medium" });
  const reply = new Editor("Reply", { language: "text", size: "medium" });
  const provider = choice("Provider", PROVIDERS);
  const sent = new Editor("Schema to send", { readOnly: true });
  const reading = output("live");
  const lint = output();

  function refresh(): void {
    const options = { provider: provider.value as Provider };
    const guard = buildFrom(schema.value, (text) => createReplyGuard(text, options));
    if (guard.problems) {
      sent.value = "";
      fill(reading, verdict("plain", "Waiting for a schema", "Its errors are listed under Lint."));
      fill(lint, refusal("The schema", guard.problems, schema));
      return;
    }
    sent.value = pretty(guard.value.providerSchema);
    fill(reading, describeReading(guard.value.read(reply.value)));

    const name = PROVIDERS[options.provider];
    const { valid, findings } = lintSchema(schema.value, options);
    const remaining = guard.value.findings.filter(({ severity }) => severity === "error");
    const outlook =
      remaining.length > 0
        ? `Even the rewritten one has ${count(remaining.length, "error")}.`
        : "Send the rewritten one.";
    fill(
      lint,
      valid
        ? verdict("good", `The schema keeps to ${name}'s documented rules`)
        : verdict("warn", `${name} would reject the schema as written`, outlook),
      problemList(findings, schema),
    );
  }

  return {
    element: stack(
      columns(card("What the model sent", reply.element), card("What you get", reading)),
      columns(card("Your schema", schema.element), card("Schema to send", sent.element, provider.element)),
      card("Lint", lint),
    ),
    controls: { schema, reply, provider },
    examples,
    code,
    refresh,
  };
}
