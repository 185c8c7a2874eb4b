import type { CompiledObject, Handle } from "../runtime/compiled-object.js";
import type { Finding } from "../runtime/findings.js";
import type { Instance } from "../runtime/instance.js";
import { CompiledSchema } from "../validate/compiled-schema.js";
import { makeError, type ValidationError } from "../validate/errors.js";
import { type Document, problemOf } from "./input/document.js";
import type { LoadedSchema } from "./input/schema-files.js";
import type { LineFilter } from "./input/sources.js";
import { compiledFrom, validLineFilter } from "./line-validator.js";
import { MOST_PROBLEMS_FOUND, type Problem } from "./problem.js";

/** Files are held to their limit as they are read. The JSON that stands for YAML may be longer than the file. */
const LIMITS = { documentBytes: 2047 * 2 ** 20, errors: MOST_PROBLEMS_FOUND };

function errorsDespiteUnknowns(instance: Instance, handle: Handle, json: Document["json"]): ValidationError[] {
  return instance.answer(instance.core.errorsDespiteUnknowns(handle.address, instance.pass(json)));
}

/** A schema, for the documents of files. A bad one throws a DefinitionError. */
export class SchemaChecker {
  private readonly schema: LoadedSchema;
  private readonly validator: CompiledSchema;
  private filter: LineFilter | undefined;
  private forUnknowns: CompiledObject | undefined;

  constructor(schema: LoadedSchema) {
    this.schema = schema;
    this.validator = new CompiledSchema(schema.text, { ...schema.options, limits: LIMITS });
  }

  get warnings(): Finding[] {
    return this.validator.warnings();
  }

  isValid(json: Buffer): boolean {
    return this.validator.isValidJson(json);
  }

  problemsOf(document: Document): Problem[] {
    return this.errorsOf(document).map((error) => problemOf(document, error));
  }

  lineFilter(countValid: (lines: number) => void): LineFilter {
    this.filter ??= validLineFilter(this.schema, countValid);
    return this.filter;
  }

  private errorsOf({ json, unknownValues }: Document): ValidationError[] {
    if (!unknownValues) return this.validator.errorsOfText(json, makeError);
    this.forUnknowns ??= compiledFrom(this.schema.text, { ...this.schema.options, limits: LIMITS });
    return this.forUnknowns.call(errorsDespiteUnknowns, json, (failure) => [
      { ...failure, instanceLocation: "", keywordLocation: "", params: {} },
    ]);
  }
}
