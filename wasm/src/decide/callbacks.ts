// The functions that a user hands to a gate.
import { refuseOption } from "./core.js";
import type { Answer } from "./decision.js";

/** The rule of a constraint. It holds only if this returns true. `input` is the one given to `run` or `decide`. */
// biome-ignore lint/suspicious/noExplicitAny: the input's type is the caller's to declare.
export type ConstraintCallback = (answer: Answer & { slots: Record<string, unknown> }, input: any) => boolean;

export interface CallbackOptions {
  /** The functions that the policy's rules name. */
  callbacks?: Record<string, ConstraintCallback>;
}

/** A callback's index, and the answer that it is to judge. */
export type CallbackQuestion = [number, Parameters<ConstraintCallback>[0]];

/** The user's functions by name. An undefined one is absent. */
export function functionsIn<Fn>(table: Record<string, Fn | undefined>, location: string): Map<string, Fn> {
  if (typeof table !== "object" || table === null) refuseOption(location, "must be an object of functions");
  const functions = new Map<string, Fn>();
  for (const [name, value] of Object.entries(table)) {
    if (typeof value === "function") functions.set(name, value);
    else if (value !== undefined) refuseOption(`${location}/${name}`, "must be a function");
  }
  return functions;
}

export class Callbacks {
  /** As JSON, for the core. */
  readonly names: string;
  private readonly functions: ConstraintCallback[];

  constructor(table: CallbackOptions["callbacks"] = {}) {
    const functions = functionsIn(table, "/options/callbacks");
    this.names = JSON.stringify([...functions.keys()]);
    this.functions = [...functions.values()];
  }

  reply([index, answer]: CallbackQuestion, input: unknown): string {
    const holds: unknown = this.functions[index]?.(answer, input);
    if (typeof holds === "boolean") return holds ? "yes" : "";
    // An async callback has decided nothing, and its rejection must not end the process.
    if (holds instanceof Promise) holds.catch(() => {});
    throw new TypeError("A constraint's callback must return a boolean");
  }
}
