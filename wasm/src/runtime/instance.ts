import { loadBinary } from "#binary";
import { Mailbox } from "../generated/abi.js";
import type { MainModule } from "../generated/bindings.js";
import type { Finding, Report } from "./findings.js";
import { bytesOf, type JsonText, wellFormed } from "./json-text.js";
import { type BudgetMember, DEFAULT_MEMORY, MEBIBYTE, retireOthers, takenByOthers } from "./memory-budget.js";
import { ValueFeed, type Vocabulary } from "./value-feed.js";

/** Answers what `boundary::ask` asks. If it throws, the core learns that it failed. */
export type Callback = (question: never) => string | Uint8Array;

const LARGEST_INPUT = 2047 * MEBIBYTE;

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export class OutOfMemory extends Error {}

/** One copy of the core with its memory: the JavaScript side of wasm/bindings/common/boundary.hpp. */
export class Instance implements BudgetMember {
  readonly retire: () => boolean;
  readonly compiled: WebAssembly.Module;
  /** Typed as the full binary. A smaller one has only its own bindings. */
  readonly core: MainModule;
  readonly feed: ValueFeed = new ValueFeed(this);
  bytes!: Uint8Array;
  units!: Uint16Array;
  words!: Int32Array;
  doubles!: Float64Array;
  callback: Callback | undefined = undefined;
  /** It has grown, or holds large or sent texts, which `tidy` frees. */
  untidy = false;

  private readonly mailbox: number;
  private readonly smallAddress: number;
  private readonly smallSize: number;
  private smallInput: Uint8Array | undefined = undefined;

  constructor(retire: () => boolean) {
    this.retire = retire;
    const { compiled, instantiate } = loadBinary();
    this.compiled = compiled;
    const module = { host: this, locateFile: String };
    instantiate(module);
    // A copy, because the original has had too many properties added to be quick to read.
    this.core = Object.fromEntries(Object.entries(module)) as unknown as MainModule;
    this.mailbox = this.core._open_mailbox(DEFAULT_MEMORY) >> 2;
    this.smallAddress = this.core._reserve_input(0);
    this.smallSize = this.core._small_input_size();
    this.feed.root = this.core._offered_address() >> 2;
  }

  /** Hands over untrusted text, for `boundary::input` or `scan_input`. Returns its size in bytes. */
  pass(text: JsonText): number {
    if (typeof text === "string") {
      if (text.length * 3 > this.smallSize) return this.pass(encoder.encode(wellFormed(text)));
      this.smallInput ??= this.bytes.subarray(this.smallAddress, this.smallAddress + this.smallSize);
      const { read, written } = encoder.encodeInto(text, this.smallInput);
      if (written === read) return written;
      const escaped = wellFormed(text);
      return escaped === text ? written : this.pass(encoder.encode(escaped));
    }
    // A request without a body has no text, and is refused like an empty one.
    const bytes = text instanceof Uint8Array ? text : bytesOf(text ?? new ArrayBuffer(0));
    if (bytes.length > this.smallSize) return this.passLarge(bytes);
    this.bytes.set(bytes, this.smallAddress);
    return bytes.length;
  }

  /** Hands over definitions and options, for `boundary::received`. */
  send(...texts: (string | Uint8Array)[]): void {
    this.untidy = true;
    texts.forEach((text, index) => {
      this.copyIn(text, (size) => this.core._reserve_text(index, size));
    });
  }

  /** Reads what `boundary::answer` returned. */
  answer<Answer>(mailbox: number): Answer {
    return JSON.parse(this.answerText(mailbox));
  }

  answerText(mailbox: number): string {
    const { words } = this;
    return this.read(
      words[(mailbox >> 2) + Mailbox.answer] as number,
      words[(mailbox >> 2) + Mailbox.answer_size] as number,
    );
  }

  /** Reads what `boundary::answer_built` has just answered. */
  findings(): Finding[] {
    return this.words[this.mailbox + Mailbox.answer_size] ? this.answer<Report>(this.mailbox << 2).findings : [];
  }

  /** Reads what `boundary::answer_vocabulary` returned. */
  vocabulary(mailbox: number): Vocabulary {
    const addresses = this.answer<Record<string, number>>(mailbox);
    const vocabulary: Vocabulary = new Map();
    for (const key of Object.keys(addresses)) vocabulary.set(key, (addresses[key] as number) >> 2);
    return vocabulary;
  }

  /** Frees the last call's working memory, and returns the most that it was. */
  tidy(): number {
    this.core._drop_input();
    this.core._drop_texts();
    return this.core._take_peak_memory() - this.core._memory_in_use();
  }

  get memorySize(): number {
    return this.bytes.length;
  }

  /** The highest `memoryBytes` of any object that was built here, and at least the default. */
  get memoryLimit(): number {
    return this.words[this.mailbox + Mailbox.wanted_memory] as number;
  }

  // The rest is called by the glue in wasm/glue.

  get ceiling(): number {
    // The core states its limit once it has started. Only a sanitizer grows the heap before that.
    return (this.memoryLimit ?? Infinity) - takenByOthers(this);
  }

  viewMemory(buffer: ArrayBuffer): void {
    this.bytes = new Uint8Array(buffer);
    this.units = new Uint16Array(buffer);
    this.words = new Int32Array(buffer);
    this.doubles = new Float64Array(buffer);
    this.smallInput = undefined;
    this.untidy = true;
  }

  writeAscii(text: string, address: number): number {
    for (let index = 0; index < text.length; index++) this.bytes[address + index] = text.charCodeAt(index);
    return text.length;
  }

  answerQuestion(address: number, size: number): number {
    let reply: string | Uint8Array;
    try {
      reply = (this.callback as Callback)(JSON.parse(this.read(address, size)) as never);
    } catch {
      return 0;
    }
    this.copyIn(reply, (length) => this.core._reserve_reply(length));
    return 1;
  }

  reclaimMemory(): boolean {
    return retireOthers(this);
  }

  outOfMemory(): never {
    throw new OutOfMemory();
  }

  read(address: number, size: number): string {
    return decoder.decode(this.bytes.subarray(address, address + size));
  }

  private copyIn(text: string | Uint8Array, reserve: (size: number) => number): void {
    const bytes = typeof text === "string" ? encoder.encode(text) : text;
    const address = reserve(Math.min(bytes.length, LARGEST_INPUT));
    this.bytes.set(bytes, address);
  }

  /** If there is no room, nothing is copied, and the core refuses the text by its size. */
  private passLarge(bytes: Uint8Array): number {
    const size = Math.min(bytes.length, LARGEST_INPUT + 1);
    const address = this.core._reserve_input(size);
    this.untidy = true;
    if (address !== 0) this.bytes.set(bytes, address);
    return size;
  }
}
