export { DefinitionError, type Finding, type Report } from "./runtime/findings.js";
export type { JsonText } from "./runtime/json-text.js";
export type { ValidationError } from "./validate/errors.js";
export type { CompileOptions, Dialect, Format, KeywordFunction, Limits, Schema } from "./validate/options.js";
export {
  type BasicOutput,
  compile,
  type OutputUnit,
  type ValidationResult,
  type Validator,
} from "./validate/validator.js";
