import { DefinitionError, type Report } from "./findings.js";
import { callCore, type Failure } from "./resident.js";

/**
 * Sends texts to a bound function that keeps nothing and answers as wasm/bindings/full/service.hpp
 * says. A refusal is thrown as a DefinitionError.
 */
export function callService<Value>(
  name: string,
  texts: (string | Uint8Array)[],
  refuse: (failure: Failure) => Value,
): Value {
  return callCore<Record<string, () => number>, Value>((instance) => {
    instance.send(...texts);
    const { value, findings } = instance.answer<Report & { value?: Value }>((instance.core[name] as () => number)());
    if (value === undefined) throw new DefinitionError(findings);
    return value;
  }, refuse);
}
