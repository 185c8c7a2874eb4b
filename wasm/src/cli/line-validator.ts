import { LineList, ListedLine } from "../generated/abi.js";
import type { Handle } from "../runtime/compiled-object.js";
import type { Instance } from "../runtime/instance.js";
import { CompiledSchema } from "../validate/compiled-schema.js";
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

export class LineValidator extends CompiledSchema {
  /** Has the core judge a whole run of lines in one call. Valid lines are counted, and never reach JavaScript. */
  lineFilter(countValid: (lines: number) => void): LineFilter {
    return (run) => {
      const filtered = this.compiled.call(filterLines, run, () => undefined);
      // One line at a time, the one that the core cannot bear gets its own error.
      if (filtered === undefined) return everyLine(run);
      countValid(filtered.valid);
      return filtered;
    };
  }
}
