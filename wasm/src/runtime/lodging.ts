// Nobody has to free anything, and no finalizer is relied on: an instance keeps only the residents
// that were used lately, and each resident can be built again from its text. For the same reason an
// instance that trapped is simply dropped.
import { DEFAULT_MEMORY, Instance, OutOfMemory } from "./instance.js";
import type { Vocabulary } from "./value-feed.js";

/** A resident's place in one instance. It does not point back, so a dropped resident can be collected. */
export interface Room {
  /** Undefined once the room is given up. */
  lodging: Lodging | undefined;
  readonly handle: number;
  used: boolean;
  vocabulary: Vocabulary | undefined;
}

/** Why a call got no answer from the core. */
export interface Failure {
  code: "memory_limit" | "depth_limit" | "internal_error";
  message: string;
}

const RESIDENT_MEMORY = Math.min(DEFAULT_MEMORY / 4, 48 * 2 ** 20);
const MOST_NESTED_CALLS = 8;

export class Lodging {
  readonly instance: Instance = new Instance();
  /** Oldest first. */
  private readonly rooms = new Set<Room>();

  admit(handle: number): Room {
    const room: Room = { lodging: this, handle, used: false, vocabulary: undefined };
    this.rooms.add(room);
    return room;
  }

  /** Releases rooms until the rest fit. One that was used since the last round gets a second chance. */
  makeRoom(): void {
    const { core } = this.instance;
    for (const room of this.rooms) {
      if (core.memoryInUse() <= RESIDENT_MEMORY) return;
      this.rooms.delete(room);
      if (room.used) {
        room.used = false;
        this.rooms.add(room);
      } else {
        room.lodging = room.vocabulary = undefined;
        core.release(room.handle);
      }
    }
  }

  close(): void {
    for (const room of this.rooms) room.lodging = room.vocabulary = undefined;
  }
}

// A callback or a getter that calls back in gets the next lodging, so the core is never re-entered.
const lodgings: (Lodging | undefined)[] = [];
let nesting = 0;

/** Every `enter` is followed by one `leave` or one `abandon`. */
export function enter(): Lodging {
  const lodging = lodgings[nesting] ?? open();
  nesting++;
  return lodging;
}

function open(): Lodging {
  if (nesting >= MOST_NESTED_CALLS)
    throw new RangeError(`Callbacks call back in more than ${MOST_NESTED_CALLS} levels deep`);
  const lodging = new Lodging();
  lodgings[nesting] = lodging;
  return lodging;
}

export function leave({ instance }: Lodging): void {
  nesting--;
  instance.callback = undefined;
  instance.feed.release();
  if (instance.untidy) instance.tidy();
}

/** Ends a call that threw. An exception that is not the core's is thrown on. */
export function abandon(lodging: Lodging, thrown: unknown): Failure {
  const failure = failureOf(thrown);
  if (failure === undefined) {
    leave(lodging);
    throw thrown;
  }
  lodgings[--nesting] = undefined;
  lodging.close();
  return failure;
}

function failureOf(thrown: unknown): Failure | undefined {
  if (thrown instanceof OutOfMemory)
    return { code: "memory_limit", message: "needs more memory than the limit allows" };
  // Firefox reports a full stack as an InternalError.
  const name = thrown instanceof Error ? thrown.name : "";
  if (name === "RangeError" || name === "InternalError") {
    return { code: "depth_limit", message: "is nested too deeply for this runtime's stack" };
  }
  return name === "RuntimeError"
    ? { code: "internal_error", message: `could not be checked: ${String(thrown)}` }
    : undefined;
}
