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

/** Each chunk is good until the next. */
function* chunksOf(path: string): Generator<Buffer> {
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  const attempt = (action: () => number): number => {
    try {
      return blocking(action);
    } catch (thrown) {
      // That is how a pipe ends on Windows.
      if ((thrown as NodeJS.ErrnoException).code === "EOF") return 0;
      throw fileFault(nameOf(path), "read", thrown);
    }
  };
  const descriptor = path === "-" ? 0 : attempt(() => openSync(path, "r"));
  let shownAt = Date.now();
  try {
    for (let total = 0; ; ) {
      // The next input may be long in coming.
      standardOutput.flush();
      standardError.flush();
      const size = attempt(() => readSync(descriptor, buffer));
      if (size === 0) return;
      total += size;
      if (total > CHUNK_BYTES && Date.now() - shownAt > PROGRESS_MS) {
        shownAt = Date.now();
        standardError.progress(`${(total / 1e6).toFixed(1)} MB read`);
      }
      yield buffer.subarray(0, size);
    }
  } finally {
    if (path !== "-") closeSync(descriptor);
  }
}

/** Stops soon after the limit. */
export function readWhole(path: string, limit: number): Buffer {
  const parts: Buffer[] = [];
  let size = 0;
  for (const chunk of chunksOf(path)) {
    parts.push(Buffer.from(chunk));
    size += chunk.length;
    if (size > limit) break;
  }
  return Buffer.concat(parts);
}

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
