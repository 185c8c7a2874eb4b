import type { Arguments, Options } from "./arguments.js";
import type { Reporter } from "./output/reporter.js";
import type { Sink } from "./output/sink.js";

export interface Context {
  args: Arguments;
  reporter: Reporter;
  /** Standard output, or the file of --output. */
  results: Sink;
}

export interface Command {
  usage: string;
  about: string;
  examples: string[];
  options: Options;
  /** Its problems are its output, and end with a count. Other commands write theirs to standard error. */
  isCheck?: boolean;
  run(context: Context): Promise<void>;
}
