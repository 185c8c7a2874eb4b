// `lint`, `strict` and `read`.
import { lintSchema } from "../../reply/lint.js";
import type { Reading } from "../../reply/reading.js";
import type { Api, Provider } from "../../reply/requests.js";
import {
  type Arguments,
  DATA_OPTIONS,
  type Option,
  type Options,
  OUTPUT_OPTION,
  REPORT_OPTIONS,
} from "../arguments.js";
import type { Command } from "../command.js";
import { built, type Locate, readDefinition, syntaxProblems } from "../input/definitions.js";
import { type Document, textOf } from "../input/document.js";
import { indented } from "../input/jsonc.js";
import { loadSchema, SCHEMA_OPTIONS } from "../input/schema-files.js";
import { forEachDocument, formatOf, limitOf, openData, pathsOf, wholeFile } from "../input/sources.js";
import { jsonLine, printable, printableLines } from "../output/text.js";
import { misuse, type Problem } from "../problem.js";
import { TextGuard } from "../text-guard.js";

const PROVIDERS: Provider[] = ["openai", "anthropic", "gemini"];
const APIS: Api[] = ["openai-chat", "openai-responses", "anthropic", "gemini", "gemini-interactions"];

const GUARD_OPTIONS: Options = {
  schema: { short: "s", value: "FILE", help: "The JSON Schema of the answer" },
  provider: { short: "p", value: "NAME", choices: PROVIDERS, help: "Whose structured output is used" },
  refusal: { help: "Let the model answer with a refusal in place of the value" },
  name: { value: "NAME", help: 'Of the format or the tool; by default "reply"' },
};

async function guardOf(path: string, args: Arguments): Promise<{ guard: TextGuard; locate: Locate }> {
  const { text, options, locate } = await loadSchema(await readDefinition(path), args);
  const provider = (args.choice("provider") ?? args.choice("api")?.split("-")[0]) as Provider | undefined;
  const name = args.text("name");
  const own = { ...(provider && { provider }), ...(name && { name }), ...(args.has("refusal") && { refusal: true }) };
  return { guard: await built(() => new TextGuard(text, { ...options, ...own }), locate), locate };
}

export const lint: Command = {
  usage: "lint [SCHEMA...]",
  about: "Finds what makes a schema hard for a model to fill in, and what a provider would reject.",
  examples: ["gatehouse lint answer.schema.json --provider openai"],
  options: {
    provider: { short: "p", value: "NAME", choices: PROVIDERS, help: "Also apply this provider's rules and limits" },
    ...SCHEMA_OPTIONS,
    ...DATA_OPTIONS,
    ...REPORT_OPTIONS,
  },
  isCheck: true,
  run(context) {
    const { args, reporter } = context;
    const provider = args.choice<Provider>("provider");
    return forEachDocument(context, async (document) => {
      const faults = syntaxProblems(document);
      if (faults.length > 0) return void reporter.judge(faults);
      const { text, options, locate } = await loadSchema(document, args);
      const lintOptions = { ...options, ...(provider && { provider }) };
      const { findings } = await built(() => lintSchema(text, lintOptions), locate);
      reporter.judge(await locate(findings));
    });
  },
};

export const strict: Command = {
  usage: "strict -p PROVIDER SCHEMA",
  about:
    "Writes the schema that a provider's structured output accepts. The exit status is 1 if it would still object.",
  examples: [
    "gatehouse strict -p openai answer.schema.json",
    "gatehouse strict --api anthropic --tool answer.schema.json",
  ],
  options: {
    ...GUARD_OPTIONS,
    api: { value: "NAME", choices: APIS, help: "Write the members of a request to this API" },
    tool: { help: "With --api: offer the schema as a tool" },
    json: { help: "Changes nothing: the schema is always JSON" },
    ...OUTPUT_OPTION,
    ...SCHEMA_OPTIONS,
  },
  async run({ args, reporter, results }) {
    const [path = "-", another] = [...args.list("schema"), ...args.files];
    const api = args.choice("api");
    if (another !== undefined) misuse("strict takes one schema");
    if (api === undefined) args.required(args.has("tool") ? "api" : "provider");
    const { guard, locate } = await guardOf(path, args);
    const json = await built(() => (api ? guard.request(api, args.has("tool")) : guard.providerSchema()), locate);
    results.line(printableLines(indented(json)));
    // Their pointers are into the rewritten schema, which has no place in the file.
    reporter.judge(guard.findings().map((finding) => ({ file: path, ...finding })));
  },
};

function problemsOf({ outcome, refusal, errors }: Reading<string>, file: string, line?: number): Problem[] {
  const place = { file, ...(line && { line }) };
  if (outcome === "refusal") return [{ ...place, code: outcome, message: `the model refused: ${refusal}` }];
  return errors.map(({ code, message, instanceLocation: location }) => ({ ...place, code, location, message }));
}

export const read: Command = {
  usage: "read -s SCHEMA [FILE...]",
  about:
    "Finds the one answer in a model's reply, repairs it, validates it and writes it as a line of JSON.\n" +
    "A FILE is the reply's text. In JSON Lines, each line is the text as a string, or a provider's response.",
  examples: ["gatehouse read -s answer.schema.json reply.txt", "gatehouse read -s answer.schema.json log.jsonl --json"],
  options: {
    ...GUARD_OPTIONS,
    response: { help: "Each FILE is a provider's whole response, as JSON" },
    json: { help: "Write the outcome, the repairs and the errors too" },
    ...OUTPUT_OPTION,
    ...SCHEMA_OPTIONS,
    ...DATA_OPTIONS,
    format: { ...(DATA_OPTIONS.format as Option), choices: ["text", "jsonl"] },
  },
  async run({ args, reporter, results }) {
    const { guard } = await guardOf(args.required("schema"), args);

    function readReply(document: Document, isLine: boolean): void {
      const { file, json, fault } = document;
      const isJson = isLine || args.has("response");
      if (!reporter.judge(isJson ? syntaxProblems(document) : fault ? [fault] : [])) return;
      const text = textOf(json);
      const reading = isJson && /^\s*"/.test(text) ? guard.read(JSON.parse(text), false) : guard.read(text, isJson);
      const line = isLine ? document.place(1, 1).line : undefined;
      const { value, ...rest } = reading;
      if (value === undefined) reporter.fail();
      if (args.has("json")) {
        const members = jsonLine({ file, line, ...rest }).slice(0, -1);
        results.line(`${members}${value === undefined ? "" : `,"value":${printable(value)}`}}`);
      } else if (value === undefined) {
        reporter.show(problemsOf(reading, file, line));
      } else {
        results.line(printable(value));
      }
    }

    for (const path of await pathsOf(args)) {
      await reporter.attempt(async () => {
        if ((args.choice("format") ?? formatOf(path)) !== "jsonl")
          return readReply(wholeFile(path, limitOf(args)), false);
        for (const document of (await openData(path, args)).documents()) readReply(document, true);
      });
    }
  },
};
