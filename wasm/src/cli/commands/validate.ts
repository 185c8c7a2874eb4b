import { DATA_OPTIONS, REPORT_OPTIONS, REPOSITORY_OPTIONS } from "../arguments.js";
import type { Command, Context } from "../command.js";
import { buildOrStop, warningsOrStop } from "../input/definitions.js";
import { KNOWN_TAGS } from "../input/formats.js";
import { AJV_READING, readSchema, SCHEMA_OPTIONS } from "../input/schema-files.js";
import { forEachDocument } from "../input/sources.js";
import { misuse } from "../problem.js";
import { SchemaChecker } from "../schema-checker.js";

async function validateAgainst(name: string, context: Context): Promise<void> {
  const { args, reporter } = context;
  for (const option of ["config", "catalog"]) if (args.has(option)) misuse(`--${option} has no use beside --schema`);
  const schema = await readSchema(name, args, args.has("ajv") ? AJV_READING : {});
  const checker = await buildOrStop(() => new SchemaChecker(schema), schema.locate);
  reporter.show(await warningsOrStop(checker.warnings(), schema.locate));
  await forEachDocument(
    context,
    (document) => void reporter.judge(checker.problemsOf(document), document.unknownValues),
    {
      filter: checker.lineFilter((lines) => reporter.countValid(lines)),
      tags: [...KNOWN_TAGS, ...args.list("tag")],
      sift: (sifting) => checker.sift(sifting),
      passes: (bytes) => checker.isValidJson(bytes) && reporter.judge([]),
    },
  );
}

export const validate: Command = {
  usage: "validate [-s SCHEMA] [FILE...]",
  about:
    "Validates JSON, JSON Lines, JSON with comments, YAML and TOML against JSON Schemas. It never uses the network.\n" +
    "Without -s, a file's schema comes from gatehouse.yaml, from its own $schema or modeline, or from the catalog\n" +
    "that gatehouse fetch got. Without a FILE too, every file that git does not ignore is checked.",
  examples: [
    "gatehouse validate",
    'gatehouse validate -s order.schema.json order.json "orders/**/*.yaml"',
    'gatehouse validate -s "api.yaml#/components/schemas/Order" order.json',
    'gatehouse validate -s main.json -r "shared/*.json" -d data.json --json',
    "gzip -dc events.jsonl.gz | gatehouse validate -s event.schema.json --format jsonl",
  ],
  options: {
    schema: { short: "s", value: "FILE", help: "The JSON Schema, as JSON or YAML; FILE#/pointer picks a part" },
    ...SCHEMA_OPTIONS,
    ajv: { help: "Read schemas as Ajv does, like those of a catalog" },
    tag: { value: "NAME", multiple: true, help: "One more YAML tag, such as !secret, whose values are left unchecked" },
    ...REPOSITORY_OPTIONS,
    ...DATA_OPTIONS,
    ...REPORT_OPTIONS,
  },
  isCheck: true,
  async run(context) {
    const name = context.args.text("schema");
    return name === undefined
      ? (await import("../repository/check-files.js")).checkFiles(context)
      : validateAgainst(name, context);
  },
};
