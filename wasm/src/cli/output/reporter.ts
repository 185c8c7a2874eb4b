import type { Arguments } from "../arguments.js";
import { CannotRun, type Place, type Problem, Status } from "../problem.js";
import { type Sink, standardError } from "./sink.js";
import { counted, excerpt, grouped, jsonLine, printable } from "./text.js";

const Colour = { error: 31, warning: 33, good: 32, bold: 1, faint: 2 } as const;

const isError = ({ severity }: Problem): boolean => severity !== "warning";

function placeOf({ file, line, column }: Problem): string {
  return [file ?? "gatehouse", line, column].filter((part) => part !== undefined).join(":");
}

function sentenceOf({ location, message }: Problem): string {
  return location ? `${location}: ${message}` : message;
}

function annotation(problem: Problem): string {
  const { file, line, column, code, fix, severity = "error" } = problem;
  const escaped = (text: string) => printable(text).replaceAll("%", "%25");
  const properties = Object.entries({ file, line, col: column, title: code })
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}=${escaped(String(value)).replace(/[:,]/g, encodeURIComponent)}`);
  // The log shows only the message, so it repeats the place.
  const message = escaped(`${placeOf(problem)}: ${sentenceOf(problem)}`) + (fix ? `%0A${escaped(fix)}` : "");
  return `::${severity} ${properties.join()}::${message}`;
}

/** Shows each problem as it is found, and keeps only the counts. */
export class Reporter {
  status: number = Status.valid;
  private documents = 0;
  private invalid = 0;
  private shown = 0;
  private readonly sink: Sink;
  private readonly style: "text" | "json" | "github";

  constructor(sink: Sink, args?: Arguments) {
    this.sink = sink;
    const isGithub = args?.has("github") || process.env.GITHUB_ACTIONS === "true";
    // Where results have standard output, --json is about them.
    this.style = args?.has("json") && sink !== standardError ? "json" : isGithub ? "github" : "text";
  }

  /** Counts one document. Returns whether it is valid. */
  judge(problems: Problem[]): boolean {
    const valid = !problems.some(isError);
    this.documents++;
    if (!valid) {
      this.invalid++;
      this.fail();
    }
    this.show(problems);
    return valid;
  }

  countValid(documents: number): void {
    this.documents += documents;
  }

  fail(): void {
    this.status = Math.max(this.status, Status.invalid);
  }

  /** If the work cannot be done, says why and lets the caller go on. */
  async attempt(work: () => Promise<void>): Promise<void> {
    try {
      await work();
    } catch (thrown) {
      if (!(thrown instanceof CannotRun)) throw thrown;
      this.status = Status.couldNotRun;
      this.show(thrown.problems, this.style === "text" ? standardError : this.sink);
    } finally {
      standardError.progress("");
    }
  }

  show(problems: Problem[], sink: Sink = this.sink): void {
    for (const problem of problems) {
      if (this.style === "json") {
        const { source: _, severity = "error", ...rest } = problem;
        sink.write(`${this.shown++ === 0 ? '{"problems":[' : ","}\n${jsonLine({ severity, ...rest })}`);
      } else {
        sink.line(this.style === "github" ? annotation(problem) : described(problem, sink));
      }
    }
  }

  /** A line for people, beside the problems. */
  remark(text: string): void {
    if (this.style !== "json") this.sink.line(printable(text).replace(/^(\s*):(?=:)/, "$1\\u003a"));
  }

  summarise(): void {
    const { documents, invalid, status, sink } = this;
    if (this.style === "json") {
      const start = this.shown === 0 ? '{"problems":[' : "\n";
      sink.line(`${start}],"documents":${documents},"invalid":${invalid},"valid":${status === Status.valid}}`);
    } else if (documents > 0) {
      const verdict = invalid > 0 ? `${grouped(invalid)} invalid` : documents > 1 ? "all valid" : "valid";
      const rest = status === Status.couldNotRun ? "; some input was not checked" : "";
      const colour = status === Status.valid ? "good" : "error";
      sink.line(painted(sink, colour, `${counted(documents, "document")}, ${verdict}${rest}`));
    }
  }
}

function painted(sink: Sink, colour: keyof typeof Colour, text: string): string {
  const isColoured = sink.isTerminal && !process.env.NO_COLOR && process.env.TERM !== "dumb";
  return isColoured ? `\x1b[${Colour[colour]}m${text}\x1b[0m` : text;
}

function described(problem: Problem, sink: Sink): string {
  const { severity = "error", code, source, fix } = problem;
  const place = painted(sink, "bold", printable(placeOf(problem)));
  const tag = code === "usage" ? "" : painted(sink, "faint", ` [${printable(code)}]`);
  let text = `${place}: ${painted(sink, severity, severity)}: ${printable(sentenceOf(problem))}${tag}`;
  if (source) {
    const { text: line, indent } = excerpt(problem as Place);
    const number = String(problem.line).padStart(4);
    text += `\n${painted(sink, "faint", `${number} |`)} ${line}`;
    text += `\n${painted(sink, "faint", `${" ".repeat(number.length)} |`)} ${" ".repeat(indent)}${painted(sink, severity, "^")}`;
  }
  return fix ? `${text}\n     fix: ${printable(fix)}` : text;
}
