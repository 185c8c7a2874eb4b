// react-jsonschema-form's ValidatorType. Its generic types are the application's, so they are `any` here.
// biome-ignore-all lint/suspicious/noExplicitAny: see above
import { DefinitionError } from "./runtime/findings.js";
import { CompiledSchema } from "./validate/compiled-schema.js";
import { fieldError } from "./validate/fields.js";
import type { CompileOptions } from "./validate/options.js";
import { childOf } from "./validate/pointer.js";

export interface RjsfError {
  name?: string;
  message?: string;
  params?: any;
  property?: string;
  schemaPath?: string;
  stack: string;
}

export interface RjsfValidator {
  validateFormData(
    formData: any,
    schema: any,
    customValidate?: (formData: any, errors: any, uiSchema?: any, errorSchema?: any) => any,
    transformErrors?: (errors: any[], uiSchema?: any) => any[],
    uiSchema?: any,
  ): { errors: RjsfError[]; errorSchema: any };
  isValid(schema: any, formData: any, rootSchema: any): boolean;
  rawValidation(schema: any, formData?: any): { errors?: any[]; validationError?: Error };
  reset(): void;
}

type Path = (string | number)[];

const ROOT_URI = "rjsf:root";
const MOST_KEPT_SCHEMAS = 256;
/** Two of RJSF's widgets have formats of their own. */
const FORMATS = { color: "^(#?([0-9A-Fa-f]{3}){1,2}|[a-z]+|rgb\\([0-9%, ]+\\))$", "data-url": "^data:[^,]*;base64," };

const propertyOf = (path: Path): string => path.map((key) => `.${key}`).join("");
const pathOf = (property = ""): Path => property.split(/[.[\]]/).filter(Boolean);

function errorSchemaOf(errors: RjsfError[], paths: Map<string | undefined, Path>): object {
  const root: { __errors?: string[] } = {};
  for (const { property, message } of errors) {
    let node = root;
    for (const key of paths.get(property) ?? pathOf(property)) {
      if (key === "__errors") break;
      const value = childOf(node, key) ?? {};
      Object.defineProperty(node, key, { value, enumerable: true, writable: true, configurable: true });
      node = value;
    }
    if (message) node.__errors = [...(node.__errors ?? []), message];
  }
  return root;
}

/** The `errors` that `customValidate` gets: any field can be named, one that is still empty too. */
function errorHandler(path: Path, add: (path: Path, message: string) => void): object {
  return new Proxy(
    { addError: (message: string) => add(path, message), __errors: [] },
    { get: (own, key) => childOf(own, key as string) ?? errorHandler([...path, String(key)], add) },
  );
}

function towardsRoot(key: string, value: unknown): unknown {
  return key === "$ref" && typeof value === "string" && value.startsWith("#") ? ROOT_URI + value : value;
}

/** For `<Form validator={createValidator()} />`. Make it once, outside the component. */
export function createValidator(given: CompileOptions = {}): RjsfValidator {
  const options = { ...given, formats: { ...FORMATS, ...given.formats }, limits: { errors: 1000, ...given.limits } };
  // A bad option throws now.
  new CompiledSchema(true, options);
  // RJSF makes its schemas anew at each keystroke, so they are known by their text.
  const kept = new Map<string, CompiledSchema | DefinitionError>();

  function compiledFor(text: string, rootText = ""): CompiledSchema | DefinitionError {
    const key = `${text}\n${rootText}`;
    let compiled = kept.get(key);
    try {
      compiled ??= new CompiledSchema(text, {
        ...options,
        schemas: { ...options.schemas, ...(rootText && { [ROOT_URI]: rootText }) },
      });
    } catch (error) {
      if (!(error instanceof DefinitionError)) throw error;
      compiled = error;
    }
    kept.delete(key);
    kept.set(key, compiled);
    if (kept.size > MOST_KEPT_SCHEMAS) kept.delete(kept.keys().next().value as string);
    return compiled;
  }

  function check(schema: unknown, formData: unknown, paths = new Map<string | undefined, Path>()) {
    const compiled = compiledFor(JSON.stringify(schema));
    if (compiled instanceof DefinitionError) return { validationError: compiled };
    const errors = compiled.errorsOfValue(formData, (site, location): RjsfError => {
      const { code: name, message, path } = fieldError(formData, site, location);
      const property = propertyOf(path);
      paths.set(property, path);
      return { name, message, params: site.params, property, schemaPath: `#${site.keywordLocation}`, stack: message };
    });
    return errors.length > 0 ? { errors } : {};
  }

  return {
    validateFormData(formData, schema, customValidate, transformErrors, uiSchema) {
      // A dotted `property` cannot tell "a.b" from a path, so the paths are kept beside it.
      const paths = new Map<string | undefined, Path>();
      const { errors: found = [], validationError } = check(schema, formData, paths);
      if (validationError) found.push({ message: validationError.message, stack: validationError.message });
      const errors: RjsfError[] = [...(transformErrors?.(found, uiSchema) ?? found)];
      const add = (path: Path, message: string) => {
        const property = propertyOf(path) || ".";
        paths.set(property, path);
        errors.push({ property, message, stack: `${property} ${message}` });
      };
      customValidate?.(formData ?? {}, errorHandler([], add), uiSchema, errorSchemaOf(errors, paths));
      return { errors, errorSchema: errorSchemaOf(errors, paths) };
    },
    isValid(schema, formData, rootSchema) {
      const text = JSON.stringify(schema, towardsRoot);
      const compiled = compiledFor(text, text.includes(ROOT_URI) ? JSON.stringify(rootSchema) : "");
      return !(compiled instanceof DefinitionError) && compiled.isValid(formData);
    },
    rawValidation: (schema, formData) => check(schema, formData),
    reset: () => kept.clear(),
  };
}
