// Builds the value of a reply that the core has just scanned, which is quicker than parsing the text again.
// wasm/bindings/reply/value_list.hpp is the other side.
import { ReplyValue, ValueForm } from "../generated/abi.js";
import type { Handle } from "../runtime/compiled-object.js";
import type { Instance } from "../runtime/instance.js";

/** Null if assigning one of them might not make a plain property, as with `__proto__`. */
const namesByHandle = new WeakMap<Handle, string[] | null>();

/** The next ReplyValue, in words. */
let next = 0;

function namesOf(instance: Instance, handle: Handle): string[] | null {
  const listed = instance.answer<string[]>(instance.core._property_names(handle.address));
  const names = listed.some((name) => name in Object.prototype) ? null : listed;
  namesByHandle.set(handle, names);
  return names;
}

/** It calls itself only by way of `container`, so that an engine can inline it there. */
function build(words: Int32Array, doubles: Float64Array, text: string, names: string[]): unknown {
  const at = next;
  next = at + ReplyValue.stride;
  const form = words[at + ReplyValue.form];
  const start = words[at + ReplyValue.start] as number;
  const end = words[at + ReplyValue.end] as number;
  if (form === ValueForm.string) return text.slice(start, end);
  if (form === ValueForm.number) return doubles[(at + ReplyValue.number) >> 1];
  if (form === ValueForm.object || form === ValueForm.array) return container(words, doubles, text, names, form, end);
  if (form === ValueForm.escaped_string) return JSON.parse(text.slice(start - 1, end + 1));
  return form === ValueForm.null ? null : form === ValueForm.yes;
}

function container(
  words: Int32Array,
  doubles: Float64Array,
  text: string,
  names: string[],
  form: ValueForm,
  size: number,
): unknown {
  if (form === ValueForm.array) {
    const items: unknown[] = [];
    for (let index = 0; index < size; index++) items.push(build(words, doubles, text, names));
    return items;
  }
  const object: Record<string, unknown> = {};
  for (let index = 0; index < size; index++) {
    const name = names[words[next + ReplyValue.name] as number] as string;
    object[name] = build(words, doubles, text, names);
  }
  return object;
}

/** For the text of `size` bytes that `read_reply` has just found to be the value itself. */
export function verbatimValue(instance: Instance, handle: Handle, text: string, size: number): unknown {
  let names = namesByHandle.get(handle);
  if (names === undefined) names = namesOf(instance, handle);
  next = names === null ? 0 : instance.core._list_reply(handle.address, size, text.length) >> 2;
  return next === 0 ? JSON.parse(text) : build(instance.words, instance.doubles, text, names as string[]);
}
