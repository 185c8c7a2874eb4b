// From the names that were typed to documents.
import { isUtf8 } from "node:buffer";
import { existsSync } from "node:fs";
import type { Arguments } from "../arguments.js";
import type { Context } from "../command.js";
import type { Sifting } from "../file-validator.js";
import { CannotRun, misuse } from "../problem.js";
import { borrowWhole, LINE_FEED, nameOf, owned, readWhole, runsOfLines } from "./bytes.js";
import { type Document, inPlace, onLine, textOf, tooLarge, unreadable } from "./document.js";
import { type Format, formatOf, formatOfText, isRcFile, otherKindOf, type ReadSettings } from "./formats.js";
import { filesMatching } from "./glob.js";

export interface Source {
  /** Reads the file afresh. Each document is good until the next. */
  documents(filter?: LineFilter): Iterable<Document>;
}

/** Picks out the lines of a run that need a closer look, and counts them all. */
export type LineFilter = (run: Buffer) => { lines: number; picked: [index: number, start: number, end: number][] };

export const DEFAULT_LIMIT: number = 64 * 2 ** 20;
/** Its parser takes about 150 times the size of the text. */
const DEFAULT_TOML_LIMIT = 4 * 2 ** 20;
const BLANK = /^\uFEFF?[ \t\r\n]*$/;

export function limitOf(args: Arguments): number {
  const limit = args.number("max-bytes") ?? DEFAULT_LIMIT;
  return Number.isInteger(limit) && limit > 0 ? limit : misuse("--max-bytes must be a whole number above 0");
}

/** A name that exists is never a glob. */
export async function expand(patterns: string[]): Promise<string[]> {
  const found: string[][] = [];
  for (const pattern of patterns) {
    const isGlob = /[*?[{]/.test(pattern) && !existsSync(pattern);
    const paths = isGlob ? await filesMatching(pattern) : [pattern];
    if (paths.length === 0) throw new CannotRun({ file: pattern, code: "no_match", message: "matches no file" });
    found.push(paths);
  }
  return found.length === 1 ? (found[0] as string[]) : [...new Set(found.flat())];
}

export async function pathsOf({ files }: Arguments): Promise<string[]> {
  if (files.length === 0 && process.stdin.isTTY) misuse('name a FILE, or "-" to type the input; see --help');
  return files.length === 0 ? ["-"] : expand(files);
}

export const everyLine: LineFilter = (run) => {
  const picked: ReturnType<LineFilter>["picked"] = [];
  for (let start = 0; start < run.length; ) {
    const found = run.indexOf(LINE_FEED, start);
    const end = found < 0 ? run.length : found;
    picked.push([picked.length, start, end]);
    start = end + 1;
  }
  return { lines: picked.length, picked };
};

function utf16Fault(file: string, { 0: first, 1: second }: Buffer): Document | undefined {
  const isMarked = (first === 0xff && second === 0xfe) || (first === 0xfe && second === 0xff);
  if (!isMarked && (first === 0) === (second === 0)) return undefined;
  return unreadable(file, "encoding", "the text is UTF-16; save it as UTF-8");
}

function* linesOf(path: string, limit: number, filter: LineFilter): Generator<Document> {
  const file = nameOf(path);
  let first = 1;
  let isEmpty = true;
  for (const run of runsOfLines(path, limit)) {
    isEmpty &&= run !== null && BLANK.test(run.toString());
    if (run === null) {
      yield tooLarge(file, limit, { line: first++, column: 1 });
      continue;
    }
    const fault = first === 1 && utf16Fault(file, run);
    if (fault) return yield fault;
    const { lines, picked } = filter(run);
    for (const [index, start, end] of picked) {
      const line = run.subarray(start, end > start && run[end - 1] === 0x0d ? end - 1 : end);
      if (line.length > limit) yield tooLarge(file, limit, { line: first + index, column: 1 });
      else if (line.at(-1) === 0x7d || !BLANK.test(line.toString())) yield onLine(file, line, first + index);
    }
    first += lines;
  }
  // That is what a failed export leaves, so it must not pass.
  if (isEmpty) yield unreadable(file, "no_document", "has no document");
}

/** The whole file as it is. */
export function wholeFile(path: string, limit: number): Document {
  return asText(nameOf(path), readWhole(path, limit), limit);
}

function asText(file: string, bytes: Buffer, limit: number): Document {
  if (bytes.length > limit) return tooLarge(file, limit);
  const fault = utf16Fault(file, bytes);
  if (fault || isUtf8(bytes)) return fault ?? inPlace(file, bytes);
  const line = everyLine(bytes).picked.findIndex(([, start, end]) => !isUtf8(bytes.subarray(start, end))) + 1;
  const place = inPlace(file, bytes).place(line, 1);
  const column = [...(place.source as string)].indexOf("\uFFFD") + 1;
  return unreadable(file, "encoding", "the text is not valid UTF-8; save it as UTF-8", { ...place, column });
}

/** One message for a file whose name says that it is of another kind. */
export function otherKindFault(file: string): CannotRun | undefined {
  const kind = otherKindOf(file);
  const message = `is ${kind}; only JSON, JSON Lines, YAML and TOML are read`;
  return kind
    ? new CannotRun({ file, code: "unknown_format", message, fix: "convert it, or name its format with --format" })
    : undefined;
}

function isJson(bytes: Buffer): boolean {
  try {
    JSON.parse(textOf(bytes));
    return true;
  } catch {
    return false;
  }
}

type Reader = (file: string, bytes: Buffer, settings: ReadSettings) => Iterable<Document>;

const readJson: Reader = (file, bytes, { limit }) => {
  // JSON is read whatever the file's name.
  const fault = file.endsWith(".json") ? undefined : otherKindFault(file);
  if (fault && !isJson(bytes)) throw fault;
  return [asText(file, bytes, limit)];
};

/** For a format that is read whole. Its parser is loaded only now. */
async function readerOf(format: Format): Promise<Reader> {
  if (format === "json" || format === "jsonl") return readJson;
  const translate =
    format === "yaml"
      ? (await import("./yaml.js")).yamlDocuments
      : format === "toml"
        ? (await import("./toml.js")).tomlDocuments
        : (await import("./jsonc.js")).jsoncDocuments;
  return (file, bytes, settings) => {
    const limit = format === "toml" && settings.limit === DEFAULT_LIMIT ? DEFAULT_TOML_LIMIT : settings.limit;
    const whole = asText(file, bytes, limit);
    return whole.fault ? [whole] : translate(file, textOf(bytes), settings);
  };
}

export async function documentsIn(
  file: string,
  bytes: Buffer,
  format: Format,
  settings: ReadSettings,
): Promise<Iterable<Document>> {
  return (await readerOf(format))(file, bytes, settings);
}

export async function openSource(path: string, format: Format, settings: ReadSettings): Promise<Source> {
  if (format === "jsonl") return { documents: (filter = everyLine) => linesOf(path, settings.limit, filter) };
  const read = await readerOf(format);
  return { documents: () => read(nameOf(path), readWhole(path, settings.limit), settings) };
}

export function openData(path: string, args: Arguments, otherwise: Format = "json"): Promise<Source> {
  return openSource(path, args.choice<Format>("format") ?? formatOf(path) ?? otherwise, { limit: limitOf(args) });
}

export interface VisitSettings extends Pick<ReadSettings, "tags"> {
  /** For JSON Lines. */
  filter?: LineFilter;
  /** Leaves out files that are valid, before any is visited. */
  sift?(sifting: Sifting): string[];
  /** For a file of JSON: whether it needs no closer look. The bytes are good only during the call. */
  passes?(bytes: Buffer): boolean;
}

/** A file that cannot be read is reported, and the rest go on. */
export async function forEachDocument(
  { args, reporter }: Context,
  visit: (document: Document) => void | Promise<void>,
  { filter = everyLine, tags, sift, passes }: VisitSettings = {},
): Promise<void> {
  const settings = { limit: limitOf(args), tags };
  const named = args.choice<Format>("format");
  // There may be many thousands of small files, so a file waits for nothing that an earlier one has loaded.
  const readers = new Map<Format, Reader>();
  // Any other path comes from a glob, which lists no pipes or devices.
  const typed = new Set(["-", ...args.files]);
  const isPlain = (path: string) => !typed.has(path) && (named ?? formatOf(path)) === "json";
  const paths = await pathsOf(args);
  const doubtful = sift?.({ paths, isPlain, limit: settings.limit }) ?? paths;
  reporter.countValid(paths.length - doubtful.length);
  for (const path of doubtful) {
    try {
      let format = named ?? formatOf(path);
      let documents: Iterable<Document>;
      if (format === "jsonl") {
        documents = linesOf(path, settings.limit, filter);
      } else {
        const borrowed = borrowWhole(path, settings.limit);
        if (format === "json" && borrowed.length <= settings.limit && passes?.(borrowed)) continue;
        const bytes = owned(borrowed);
        format ??= isRcFile(path) && !otherKindOf(path) ? formatOfText(textOf(bytes)) : "json";
        if (!readers.has(format)) readers.set(format, await readerOf(format));
        documents = (readers.get(format) as Reader)(nameOf(path), bytes, settings);
      }
      for (const document of documents) {
        const pending = document.fault ? void reporter.judge([document.fault]) : visit(document);
        if (pending) await pending;
      }
    } catch (thrown) {
      if (!(thrown instanceof CannotRun)) throw thrown;
      reporter.cannotRun(thrown.problems);
    }
  }
}
