import { CompiledSchema } from "../validate/compiled-schema.js";
import type { ErrorMaker } from "../validate/errors.js";
import { changesValues, type ValidatorOptions } from "../validate/options.js";
import { childOf, tokensOf, valueAt } from "../validate/pointer.js";
import type { Keyword } from "./keywords.js";
import type { AnySchema, ErrorObject, ValidateFunction } from "./types.js";

type Container = Record<string, unknown>;

export interface Context {
  options: ValidatorOptions;
  keywords: Map<string, Keyword>;
  verbose: boolean;
}

const isContainer = (value: unknown): value is Container => typeof value === "object" && value !== null;

/** Ajv's callers expect their data to change in place. False if `target` cannot become `source`. */
function overwrite(target: unknown, source: unknown): boolean {
  if (Object.is(target, source)) return true;
  if (!isContainer(target) || !isContainer(source) || Array.isArray(target) !== Array.isArray(source)) return false;
  for (const key of Object.keys(target))
    if (!Object.hasOwn(source, key) && target[key] !== undefined) delete target[key];
  for (const [key, value] of Object.entries(source)) {
    if (overwrite(childOf(target, key), value)) continue;
    Object.defineProperty(target, key, { value, enumerable: true, writable: true, configurable: true });
  }
  return true;
}

/** Ours are at the key and read on from its name; Ajv's are at the object. */
const OBJECT_MESSAGES: Record<string, string | undefined> = {
  additionalProperty: "must NOT have additional properties",
  unevaluatedProperty: "must NOT have unevaluated properties",
  propertyName: "property name must be valid",
};

function errorMaker(isEnglish: boolean): ErrorMaker<[ErrorObject, string]> {
  return (
    { code, params, message, fieldMessage, keyParam, keywordLocation, absoluteKeywordLocation, schemaLocation },
    location,
  ) => {
    // JSON Forms knows a missing property by Ajv's words.
    const ajvMessage =
      code === "required" ? `must have required property '${params.missingProperty}'` : OBJECT_MESSAGES[keyParam];
    const isInRoot = schemaLocation === "" || schemaLocation.startsWith("/");
    const error = {
      instancePath: keyParam === "" ? location : location.slice(0, location.lastIndexOf("/")),
      schemaPath:
        absoluteKeywordLocation.slice(isInRoot ? absoluteKeywordLocation.indexOf("#") : 0) || `#${keywordLocation}`,
      keyword: code === "false" ? "false schema" : code,
      params: { ...params },
      message: (isEnglish && message !== fieldMessage && ajvMessage) || message,
    };
    return [error, schemaLocation];
  };
}

export function validateFunction<Value>(
  schema: AnySchema,
  { options, keywords, verbose }: Context,
): ValidateFunction<Value> {
  function schemaAt(location: string): Container {
    const hash = location === "" || location.startsWith("/") ? -1 : location.indexOf("#");
    return valueAt(
      hash < 0 ? schema : options.schemas?.[location.slice(0, hash)],
      tokensOf(location.slice(hash + 1)),
    ) as Container;
  }
  const functions = [...keywords].map(([name, keyword]) => [
    name,
    (data: unknown, location: string) => keyword.passes(data, schemaAt(location)),
  ]);
  const compiled = new CompiledSchema(schema, { ...options, keywords: Object.fromEntries(functions) });
  const prepares = changesValues(options);
  const makeError = errorMaker(options.messages === undefined);

  function errorsOf(root: unknown): ErrorObject[] {
    return compiled.errorsOfValue(root, makeError).flatMap(([error, location]) => {
      const keyword = keywords.get(error.keyword);
      if (!verbose && !keyword) return error;
      const parentSchema = schemaAt(location);
      const data = valueAt(root, tokensOf(error.instancePath));
      const details = verbose && { schema: childOf(parentSchema, error.keyword), parentSchema, data };
      return (keyword?.errorsOf(data, parentSchema) ?? [{}]).map((own) => ({ ...error, ...own, ...details }));
    });
  }

  const validate = ((data: unknown) => {
    const { value, failure } = prepares ? compiled.prepare(data) : { value: data, failure: undefined };
    const errors = failure
      ? [{ instancePath: "", schemaPath: "#", keyword: failure.code, params: {}, message: failure.message }]
      : errorsOf(value);
    // A container that only passes as something else cannot be handed back, so it is judged as it is.
    if (errors.length === 0 && !overwrite(data, value) && (isContainer(data) || isContainer(value)))
      errors.push(...errorsOf(data));
    validate.errors = errors.length > 0 ? errors : null;
    return errors.length === 0;
  }) as ValidateFunction<Value>;
  validate.errors = null;
  validate.schema = schema;
  return validate;
}
