// Runs the subcommand that was typed. All but the commonest are loaded only when they are used, as are the libraries.
import { Arguments, describeOptions } from "./arguments.js";
import type { Command } from "./command.js";
import { validate } from "./commands/validate.js";
import { Reporter } from "./output/reporter.js";
import { ClosedPipe, Sink, standardError, standardOutput } from "./output/sink.js";
import { CannotRun, misuse, Status } from "./problem.js";
import { packageVersion } from "./version.js";

const COMMANDS = new Map<string, () => Promise<Command>>([
  ["validate", async () => validate],
  ["fetch", async () => (await import("./commands/fetch.js")).fetch],
  ["check", async () => (await import("./commands/check.js")).check],
  ["build", async () => (await import("./commands/build.js")).build],
  ["lint", async () => (await import("./commands/lint.js")).lint],
  ["strict", async () => (await import("./commands/strict.js")).strict],
  ["read", async () => (await import("./commands/read.js")).read],
  ["route", async () => (await import("./commands/route.js")).route],
  ["diff", async () => (await import("./commands/diff.js")).diff],
  ["decide", async () => (await import("./commands/decide.js")).decide],
  ["evaluate", async () => (await import("./commands/evaluate.js")).evaluate],
  ["calibrate", async () => (await import("./commands/calibrate.js")).calibrate],
  ["audit", async () => (await import("./commands/audit.js")).audit],
]);

const HELP = `gatehouse: validate, decide on and route untrusted JSON

Usage: gatehouse COMMAND [OPTIONS] [FILE...]

Data and definitions
  validate    Validate files against a JSON Schema, or a whole repository
  fetch       Get the schemas that a repository's files need
  check       Check a schema, route map, decision gate, policy, contract or descriptor
  build       Compile schemas into a small module, with their types
A model's replies
  lint        Find what makes a schema hard for a model to fill in
  strict      Rewrite a schema for a provider's structured output
  read        Find, repair and validate the JSON in a reply
Decisions
  route       Route states through a route map
  diff        Say what a changed route map would send elsewhere
  decide      Accept or escalate a model's answers
  evaluate    Measure a model on a labelled log
  calibrate   Find thresholds that provably meet a gate's accuracy
  audit       Test whether a live gate still meets it

Try
  gatehouse fetch && gatehouse validate
  gatehouse validate -s order.schema.json "orders/**/*.yaml" events.jsonl
  gatehouse check map.yaml
  gatehouse COMMAND --help

A FILE is JSON, JSON Lines (.jsonl, .ndjson), JSON with comments (.jsonc), YAML
(.yaml, .yml) or TOML. It may be a glob in quotes, or "-" for standard input.
A log may also be CSV or TSV.

Exit status: 0 valid, 1 invalid or malformed data, 2 could not run.`;

function helpOf({ usage, about, options, examples }: Command): string {
  const shown = examples.map((example) => `  ${example}`).join("\n");
  return `Usage: gatehouse ${usage}\n\n${about}\n\nOptions\n${describeOptions(options)}\n\nExamples\n${shown}`;
}

const isHelp = (word: string | undefined): boolean => word === "--help" || word === "-h";

function print(text: string): number {
  standardOutput.line(text);
  return Status.valid;
}

async function run(command: Command, args: Arguments): Promise<number> {
  const reporter = new Reporter(command.isCheck ? standardOutput : standardError, args);
  const path = args.text("output") ?? "-";
  const file = path === "-" ? undefined : new (await import("./output/atomic-file.js")).AtomicFile(path);
  const results = file ? new Sink((text) => file.write(text)) : standardOutput;
  try {
    await reporter.attempt(() => command.run({ args, reporter, results }));
    if (command.isCheck) reporter.summarise();
    results.flush();
    if (reporter.status !== Status.couldNotRun) file?.commit(reporter.status === Status.valid);
  } finally {
    file?.close();
  }
  return reporter.status;
}

async function main([name, ...rest]: string[]): Promise<number> {
  if (name === "--version" || name === "-v") return print(packageVersion());
  if (name === undefined) {
    standardError.line(HELP);
    return Status.couldNotRun;
  }
  if (name === "help" && rest[0] !== undefined) return main([rest[0], "--help"]);
  if (name === "help" || isHelp(name)) return print(HELP);
  // As in ajv-cli, options without a command mean "validate".
  if (name.startsWith("-")) return main(["validate", name, ...rest]);
  const load = COMMANDS.get(name) ?? misuse(`there is no command "${name}"; use ${[...COMMANDS.keys()].join(", ")}`);
  const command = await load();
  return rest.some(isHelp) ? print(helpOf(command)) : run(command, new Arguments(rest, command.options));
}

export async function start(): Promise<void> {
  // If the work were ever left hanging, Node would end with 0.
  process.exitCode = Status.couldNotRun;
  try {
    process.exitCode = await main(process.argv.slice(2));
    standardOutput.flush();
  } catch (thrown) {
    process.exitCode = thrown instanceof ClosedPipe ? Status.closedPipe : Status.couldNotRun;
    if (!(thrown instanceof ClosedPipe)) {
      const problems =
        thrown instanceof CannotRun ? thrown.problems : [{ code: "internal_error", message: `${thrown}` }];
      new Reporter(standardError).show(problems);
    }
  }
  standardError.flush();
}
