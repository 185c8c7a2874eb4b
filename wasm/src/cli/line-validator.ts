import { LineList, ListedLine } from "../generated/abi.js";
import { CompiledObject, type Handle } from "../runtime/compiled-object.js";
import type { Instance } from "../runtime/instance.js";
import { schemaOptions } from "../validate/core-options.js";
import type { CompileOptions } from "../validate/options.js";
import type { LoadedSchema } from "./input/schema-files.js";
import { everyLine, type LineFilter } from "./input/sources.js";

type Filtered = ReturnType<LineFilter> & { valid: number };

function filterLines(instance: Instance, handle: Handle, run: Buffer): Filtered | undefined {
  const list = instance.core.filterLines(handle.address, instance.pass(run)) >> 2;
  if (list === 0) return undefined;
  const { words } = instance;
  const word = (at: number) => words[at] as number;
  const [valid, lines] = [word(list + LineList.valid), word(list + LineList.all)];
  const picked: Filtered["picked"] = [];
  for (let at = word(list + LineList.others) >> 2; picked.length < lines - valid; at += ListedLine.stride) {
    picked.push([word(at + ListedLine.index), word(at + ListedLine.start), word(at + ListedLine.end)]);
  }
  return { valid, lines, picked };
}

function compiledFrom(text: string, options: CompileOptions): CompiledObject {
  const settings = schemaOptions(options);
  return new CompiledObject((instance) => {
    instance.send(text, settings.textFor(instance));
    return instance.core.compileValidator();
  }, settings.callback);
}

/** Has the core judge a whole run of lines in one call. Valid lines are counted, and never reach JavaScript. */
export function validLineFilter(
  { text, options }: Pick<LoadedSchema, "text" | "options">,
  countValid: (lines: number) => void,
): LineFilter {
  let compiled: CompiledObject | undefined;
  return (run) => {
    compiled ??= compiledFrom(text, options);
    const filtered = compiled.call(filterLines, run, () => undefined);
    // One line at a time, the one that the core cannot bear gets its own error.
    if (filtered === undefined) return everyLine(run);
    countValid(filtered.valid);
    return filtered;
  };
}
