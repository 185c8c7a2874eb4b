// From the name of a schema, as a file or a catalog gives it, to the compiled schema.
import type { Arguments } from "../arguments.js";
import { buildOrStop, readDefinition, warningsOrStop } from "../input/definitions.js";
import { type Document, inPlace } from "../input/document.js";
import { referencesOf } from "../input/references.js";
import { AJV_READING, isAddress, type LoadedSchema, loadSchema, localPath } from "../input/schema-files.js";
import { CannotRun, type Problem } from "../problem.js";
import { SchemaChecker } from "../schema-checker.js";

export interface Choice {
  /** Without the fragment. */
  url: string;
  fragment: string;
  /** For a file of this machine. */
  path?: string;
  /** Whether it is read as Ajv reads it. What is published was most likely tested with Ajv. */
  asAjv: boolean;
}

/** SchemaStore serves each schema from three hosts, over HTTP and HTTPS. */
const SCHEMASTORE_ORIGIN = /^https?:\/\/(?:json\.|www\.)?schemastore\.org\//;

export const isSameAddress = (one: string, other: string): boolean =>
  one.replace(SCHEMASTORE_ORIGIN, "#") === other.replace(SCHEMASTORE_ORIGIN, "#");

export function choiceOf(name: string, base: string): Choice {
  const refuse = (cause: string) =>
    new CannotRun({ code: "unresolved_schema", message: `the schema "${name}" ${cause}` });
  if (!URL.canParse(name, base)) throw refuse("is neither a path nor a URL");
  const url = new URL(name, base);
  const fragment = url.hash.slice(1);
  url.hash = "";
  // Many files still have SchemaStore's older address, which only redirects.
  if (SCHEMASTORE_ORIGIN.test(url.href)) url.protocol = "https:";
  if (isAddress(url.href)) return { url: url.href, fragment, asAjv: true };
  const path = isAddress(base) ? undefined : localPath(url);
  if (path === undefined) throw refuse(`is not at an HTTPS address${isAddress(base) ? "" : ", nor on this machine"}`);
  return { url: url.href, fragment, path, asAjv: false };
}

export const keyOf = ({ url, fragment, asAjv }: Choice): string => `${asAjv} ${url}#${fragment}`;

async function load(
  choice: Choice,
  args: Arguments,
  remote: (url: string) => Promise<Document>,
): Promise<LoadedSchema> {
  const { url, fragment, path, asAjv } = choice;
  const settings = { ...((asAjv || args.has("ajv")) && AJV_READING), fragment, remote };
  if (path !== undefined) return loadSchema(await readDefinition(path), args, settings);
  // A file that is a schema names one of the standard's meta-schemas, which the core has. They assert no formats.
  // The address without a version has stood for each draft in turn; Ajv takes it for draft-07.
  const versioned = url.replace(/\.org\/schema$/, ".org/draft-07/schema");
  const reference = JSON.stringify({ $schema: versioned, $ref: versioned });
  if (referencesOf(JSON.stringify({ $ref: url }), "", undefined).list.length === 0)
    return loadSchema(inPlace(url, reference), args, { options: { assertFormats: false } });
  return loadSchema(await remote(url), args, { ...settings, url });
}

/** Also gives the schema's warnings, if it is the user's own to mend. */
export async function compileChoice(
  choice: Choice,
  args: Arguments,
  remote: (url: string) => Promise<Document>,
): Promise<[SchemaChecker, Problem[]]> {
  const schema = await load(choice, args, remote);
  const checker = await buildOrStop(() => new SchemaChecker(schema), schema.locate);
  const isOwn = choice.path !== undefined && !choice.asAjv && !choice.url.includes("/node_modules/");
  return [checker, isOwn ? await warningsOrStop(checker.warnings(), schema.locate) : []];
}
