// The quick way through many small files, most of which are valid: each is read straight into the core's memory.
import { closeSync, openSync, readSync } from "node:fs";
import type { Handle } from "../runtime/compiled-object.js";
import type { Instance } from "../runtime/instance.js";

export interface Sifting {
  paths: string[];
  /** Whether it is JSON, and a regular file: one that can be read again, and whose short read is its end. */
  isPlain(path: string): boolean;
  /** In bytes. */
  limit: number;
}

/** Returns how many bytes it read. A failure reads none, and is reported when the file is read again. */
function readOnce(path: string, into: Uint8Array, offset: number, room: number): number {
  try {
    const descriptor = openSync(path, "r");
    try {
      return readSync(descriptor, into, offset, room, null);
    } finally {
      closeSync(descriptor);
    }
  } catch {
    return 0;
  }
}

/** A task for `CompiledObject.call`: the paths that need a closer look, in their order. */
export function doubtfulFiles(instance: Instance, { address }: Handle, { paths, isPlain, limit }: Sifting): string[] {
  const { core } = instance;
  const input = core._reserve_input(0);
  const room = Math.min(core._small_input_size(), limit + 1);
  return paths.filter((path) => {
    if (!isPlain(path)) return true;
    const size = readOnce(path, instance.bytes, input, room);
    return size === room || core._is_valid_text(address, size) === 0;
  });
}
