import type { Handle } from "../runtime/compiled-object.js";
import type { Instance } from "../runtime/instance.js";
import { makeError, type ValidationError } from "../validate/errors.js";
import { doubtfulFiles, type Sifting } from "./file-validator.js";
import { type Document, problemOf } from "./input/document.js";
import type { LoadedSchema } from "./input/schema-files.js";
import { LineValidator } from "./line-validator.js";
import { MOST_PROBLEMS_FOUND, type Problem } from "./problem.js";

/** Files are held to their limit as they are read. The JSON that stands for YAML may be longer than the file. */
const LIMITS = { documentBytes: 2047 * 2 ** 20, errors: MOST_PROBLEMS_FOUND };

function errorsDespiteUnknowns(instance: Instance, handle: Handle, json: Document["json"]): ValidationError[] {
  return instance.answer(instance.core.errorsDespiteUnknowns(handle.address, instance.pass(json)));
}

/** A schema, for the documents of files. A bad one throws a DefinitionError. */
export class SchemaChecker extends LineValidator {
  constructor(schema: LoadedSchema) {
    super(schema.text, { ...schema.options, limits: LIMITS });
  }

  /** The files that need a closer look. The others are valid. */
  sift(sifting: Sifting): string[] {
    // One file at a time, the one that the core cannot bear gets its own error.
    return this.compiled.call(doubtfulFiles, sifting, () => sifting.paths);
  }

  problemsOf(document: Document): Problem[] {
    return this.errorsOf(document).map((error) => problemOf(document, error));
  }

  private errorsOf({ json, unknownValues }: Document): ValidationError[] {
    if (!unknownValues) return this.errorsOfText(json, makeError);
    return this.compiled.call(errorsDespiteUnknowns, json, (failure) => [
      { ...failure, instanceLocation: "", keywordLocation: "", params: {} },
    ]);
  }
}
