import type { Instance } from "../runtime/instance.js";
import { Resident, type Room } from "../runtime/resident.js";
import { schemaOptions } from "../validate/options.js";
import type { LoadedSchema } from "./input/schema-files.js";
import { everyLine, type Sieve } from "./input/sources.js";

interface Exports {
  compileValidator(): number;
  sieveLines(handle: number, size: number): number;
}

const HEADER_WORDS = 3;

/** Reads what `sieve_lines` in wasm/bindings/full/cli.cpp wrote. */
function sieveLines(instance: Instance<Exports>, room: Room, run: Buffer): Int32Array | undefined {
  const at = instance.core.sieveLines(room.handle, instance.pass(run)) >> 2;
  return at === 0 ? undefined : instance.words.slice(at, at + HEADER_WORDS + 3 * (instance.words[at + 2] as number));
}

/** Has the core judge a whole run of lines in one call. Valid lines are counted, and never reach JavaScript. */
export function validLineSieve({ text, options }: LoadedSchema, countValid: (lines: number) => void): Sieve {
  const settings = schemaOptions(options);
  let resident: Resident<Exports> | undefined;
  return (run) => {
    resident ??= new Resident<Exports>((instance) => {
      instance.send(text, settings.text);
      return instance.core.compileValidator();
    }, settings.callback);
    const words = resident.call(sieveLines, run, () => undefined);
    // One line at a time, the one that the core cannot bear gets its own error.
    if (words === undefined) return everyLine(run);
    const picked: ReturnType<Sieve>["picked"] = [];
    for (let at = HEADER_WORDS; at < words.length; at += 3)
      picked.push([words[at] as number, words[at + 1] as number, words[at + 2] as number]);
    countValid(words[0] as number);
    return { lines: words[1] as number, picked };
  };
}
