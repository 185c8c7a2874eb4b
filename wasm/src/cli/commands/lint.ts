import { lintSchema } from "../../reply/lint.js";
import type { Provider } from "../../reply/requests.js";
import { DATA_OPTIONS, REPORT_OPTIONS } from "../arguments.js";
import type { Command } from "../command.js";
import { buildOrStop, syntaxProblems } from "../input/definitions.js";
import { PROVIDERS } from "../input/guard-files.js";
import { loadSchema, SCHEMA_OPTIONS } from "../input/schema-files.js";
import { forEachDocument } from "../input/sources.js";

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
      const { findings } = await buildOrStop(() => lintSchema(text, lintOptions), locate);
      reporter.judge(await locate(findings));
    });
  },
};
