// Files and standard input as bytes: whole, or as runs of whole lines in constant memory.
import { closeSync, openSync, readSync } from "node:fs";
import { blocking } from "../blocking.js";
import { standardError, standardOutput } from "../output/sink.js";
import { fileFault } from "../problem.js";

export const LINE_FEED = 0x0a;
/** Two of them fit the core's fixed input buffer, and the processor's cache. */
const CHUNK_BYTES = 96 * 1024;
const PROGRESS_MS = 250;

export const nameOf = (path: string): string => (path === "-" ? "<stdin>" : path);

/** Reads a file, or standard input, a chunk at a time. */
class ChunkReader {
  private readonly path: string;
  private readonly descriptor: number;
  private total = 0;
  private shownAt = 0;

  constructor(path: string) {
    this.path = path;
    try {
      this.descriptor = path === "-" ? 0 : openSync(path, "r");
    } catch (thrown) {
      throw fileFault(path, "read", thrown);
    }
  }

  /** Returns how many bytes it read, which is none at the end. */
  read(buffer: Buffer, offset = 0): number {
    // The next input may be long in coming.
    standardOutput.flush();
    standardError.flush();
    if (this.total > CHUNK_BYTES) this.showProgress();
    try {
      const size = blocking(() => readSync(this.descriptor, buffer, offset, CHUNK_BYTES, null));
      this.total += size;
      return size;
    } catch (thrown) {
      // That is how a pipe ends on Windows.
      if ((thrown as NodeJS.ErrnoException).code === "EOF") return 0;
      throw fileFault(nameOf(this.path), "read", thrown);
    }
  }

  close(): void {
    if (this.path !== "-") closeSync(this.descriptor);
    standardError.progress("");
  }

  private showProgress(): void {
    this.shownAt ||= Date.now();
    if (Date.now() - this.shownAt < PROGRESS_MS) return;
    this.shownAt = Date.now();
    standardError.progress(`${(this.total / 1e6).toFixed(1)} MB read`);
  }
}

/** Each chunk is good until the next. */
function* chunksOf(path: string): Generator<Buffer> {
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  const reader = new ChunkReader(path);
  try {
    for (let size = reader.read(buffer); size > 0; size = reader.read(buffer)) yield buffer.subarray(0, size);
  } finally {
    reader.close();
  }
}

const shared = Buffer.allocUnsafeSlow(2 * CHUNK_BYTES);

/** Stops soon after the limit. A small file's bytes are good until the next call. */
export function borrowWhole(path: string, limit: number): Buffer {
  const reader = new ChunkReader(path);
  try {
    const parts: Buffer[] = [];
    let used = 0;
    for (let total = 0, size = 1; size > 0 && total <= limit; total += size) {
      if (used > CHUNK_BYTES) {
        parts.push(Buffer.from(shared.subarray(0, used)));
        used = 0;
      }
      size = reader.read(shared, used);
      used += size;
    }
    return parts.length === 0 ? shared.subarray(0, used) : Buffer.concat([...parts, shared.subarray(0, used)]);
  } finally {
    reader.close();
  }
}

export const owned = (bytes: Buffer): Buffer => (bytes.buffer === shared.buffer ? Buffer.from(bytes) : bytes);

export const readWhole = (path: string, limit: number): Buffer => owned(borrowWhole(path, limit));

/** Each run is good until the next. A line that is longer than the limit is dropped, and null stands for it. */
export function* runsOfLines(path: string, limit: number): Generator<Buffer | null> {
  let open: Buffer[] = [];
  let openSize = 0;
  const extend = (part: Buffer): void => {
    openSize += part.length;
    if (openSize > limit + 1) open = [];
    else open.push(Buffer.from(part));
  };
  const close = (): Buffer | null => {
    const line = openSize > limit + 1 ? null : Buffer.concat(open);
    open = [];
    openSize = 0;
    return line;
  };
  for (const chunk of chunksOf(path)) {
    const end = chunk.lastIndexOf(LINE_FEED) + 1;
    const start = openSize > 0 ? chunk.indexOf(LINE_FEED) + 1 : 0;
    if (start > 0) {
      extend(chunk.subarray(0, start));
      yield close();
    }
    if (start < end) yield chunk.subarray(start, end);
    if (end < chunk.length) extend(chunk.subarray(end));
  }
  if (openSize > 0) yield close();
}
