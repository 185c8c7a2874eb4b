// Hands a plain object to the router as a list of the facts that its map reads: `ListedFact` in
// gatehouse/route/router.hpp. A string that is only compared with literals goes as a number.
import { ListedFact } from "../generated/abi.js";
import type { Instance } from "../runtime/instance.js";
import type { Vocabulary } from "../runtime/value-feed.js";

/** Without `literals`, the map needs the text of the member's strings. */
type Entry = [key: string, form: number, literals?: string[]];

/** From `Router::write_host_tables`, with the list's place in memory. */
export interface FactTable {
  facts: Entry[] | null;
  address: number;
  capacity: number;
}

/** A member of a state that the map reads. */
class Member {
  /** With its value. The forms of its strings follow. */
  readonly form: number;
  /** The literals, from place 1 on. Null if the map needs a string's text. */
  readonly strings: string[] | null;
  private readonly places = new Map<string, number>();
  private readonly shift: number;
  /** The last unit does not tell the literals apart. */
  private readonly readsThree: boolean = false;
  /** By slot: the place of the literal that has it, or zero. Negative if only `places` can tell. */
  private readonly slots: Int16Array;

  constructor([, form, literals]: Entry) {
    const texts = literals ?? [];
    this.form = form;
    this.strings = literals ? ["", ...literals] : null;
    this.shift = Math.clz32(16 * texts.length + 1);
    this.readsThree = new Set(texts.map((text) => this.slotOf(text))).size < texts.length;
    this.slots = new Int16Array(1 << (32 - this.shift));
    texts.forEach((text, index) => {
      const slot = this.slotOf(text);
      this.slots[slot] = this.slots[slot] === 0 && index < 0x7fff ? index + 1 : -1;
      this.places.set(text, index + 1);
    });
  }

  /** Zero for a string that is no literal. */
  placeOf(text: string): number {
    const place = this.slots[this.slotOf(text)] as number;
    if (place === 0) return 0;
    if (place < 0) return this.places.get(text) ?? 0;
    // Unlike ===, this need not read a string that is the very same one.
    return Object.is((this.strings as string[])[place], text) ? place : 0;
  }

  /** Reads only a string's length and one or three of its units, which is several times quicker than a Map. */
  private slotOf(text: string): number {
    const last = text.length - 1;
    if (last < 1) return 0;
    let units = text.charCodeAt(last);
    if (this.readsThree) units += (text.charCodeAt(last - 1) << 8) + (text.charCodeAt(last >> 1) << 16);
    return Math.imul(units + (last << 24), 0x9e3779b1) >>> this.shift;
  }
}

export class FactList {
  private readonly members: Map<string, Member>;
  private readonly start: number;
  private readonly end: number;
  // States mostly have their keys in one order, so each key is first tried as the last one in its place.
  private readonly lastKeys: string[];
  private readonly lastMembers: (Member | undefined)[];

  constructor({ facts, address, capacity }: FactTable) {
    this.members = new Map(facts?.map((entry) => [entry[0], new Member(entry)]));
    this.start = address >> 2;
    this.end = this.start + capacity * ListedFact.stride;
    this.lastKeys = Array.from({ length: 64 }, () => "");
    this.lastMembers = this.lastKeys.map((key) => this.members.get(key));
  }

  /** Returns the number of facts, or -1 for a state that must be offered whole. */
  write(instance: Instance, vocabulary: Vocabulary, state: unknown): number {
    const { words, feed } = instance;
    const { lastKeys, lastMembers, end } = this;
    let at = this.start;
    let place = 0;
    let isFeeding = false;
    try {
      if (typeof state !== "object" || state === null || state.constructor !== Object) return -1;
      for (const key in state) {
        // biome-ignore lint/suspicious/noPrototypeBuiltins: within for-in, V8 makes only this spelling free
        if (!Object.prototype.hasOwnProperty.call(state, key)) continue;
        // As a named constant, the mask would be loaded for each key.
        place = (place + 1) & 63;
        if (lastKeys[place] !== key) {
          lastKeys[place] = key;
          lastMembers[place] = this.members.get(key);
        }
        const member = lastMembers[place];
        if (member === undefined) continue;
        const value = (state as Record<string, unknown>)[key];
        if (at === end) return -1;
        let { form } = member;
        if (typeof value === "string") {
          if (member.strings !== null) form = (form + 1 + member.placeOf(value)) | 0;
          else feed.offerStringAt(at + ListedFact.value, value);
        } else {
          if (value === undefined) continue;
          if (!isFeeding && typeof value === "object") {
            feed.offer(null, vocabulary);
            isFeeding = true;
          }
          feed.offerOtherAt(at + ListedFact.value, value);
        }
        words[at + ListedFact.form] = form;
        at = (at + ListedFact.stride) | 0;
      }
    } catch {
      return -1;
    }
    return ((at - this.start) / ListedFact.stride) | 0;
  }
}
