// Hands the headers and the body of a request or a response to the core.
import { PartsState } from "../generated/abi.js";
import type { Instance } from "../runtime/instance.js";
import { bytesOf, isJsonText } from "../runtime/json-text.js";
import type { ApiBody, ApiHeaders } from "./types.js";

/** What was read of a multipart body. */
export class Parts {
  static readonly MALFORMED: Parts = new Parts([]);
  readonly entries: [string, string | File][];
  /** The contents of those files that may be JSON. Only an asynchronous check can have them. */
  readonly texts: (string | undefined)[] = [];

  constructor(form: Iterable<[string, string | File]>) {
    // A file input with nothing chosen sends a file without a name.
    this.entries = [...form].filter(([, entry]) => typeof entry === "string" || entry.name || entry.size);
  }

  get state(): PartsState {
    return this === Parts.MALFORMED ? PartsState.malformed : PartsState.read;
  }

  get text(): string {
    return JSON.stringify(
      this.entries.map(([name, entry], index) =>
        typeof entry === "string" ? [name, entry] : [name, this.texts[index] ?? "", entry.type, entry.size],
      ),
    );
  }
}

export const TOO_LARGE: unique symbol = Symbol();

export type Body = string | Uint8Array | Parts | typeof TOO_LARGE;

const NO_BODY = new Uint8Array(0);
const tagOf = (value: unknown): string => Object.prototype.toString.call(value);

export function bodyOf(body: ApiBody): Exclude<Body, symbol> {
  if (typeof body === "string" || body instanceof Uint8Array) return body;
  if (body === undefined || body === null) return NO_BODY;
  if (isJsonText(body) || tagOf(body) === "[object ArrayBuffer]") return bytesOf(body as ArrayBuffer);
  if (tagOf(body) === "[object URLSearchParams]") return String(body);
  if (tagOf(body) === "[object FormData]") return new Parts(body as FormData);
  throw new TypeError(
    "Pass the body as it was sent: text, as from await response.text(), bytes or FormData. For a Request, use checkRequest",
  );
}

/** The Content-Type that `fetch` would give such a body. */
export function impliedType(body: unknown): string | undefined {
  if (typeof body !== "object" || body instanceof Uint8Array) return undefined;
  if (body instanceof Parts || tagOf(body) === "[object FormData]") return "multipart/form-data";
  return tagOf(body) === "[object URLSearchParams]" ? "application/x-www-form-urlencoded" : undefined;
}

/** Returns the size for `boundary::message_of`. */
export function passBody(instance: Instance, body: Exclude<Body, Parts>, limit: number): number {
  if (body === TOO_LARGE) return -1;
  const { length } = body;
  return length > limit ? -1 : length === 0 ? 0 : instance.pass(body);
}

const isFetchHeaders = (headers: ApiHeaders): headers is Headers => typeof headers.get === "function";

/** `name` is in lower case. Repeated values are joined, as HTTP does. */
export function headerOf(headers: ApiHeaders | undefined, name: string): string | undefined {
  if (headers === undefined || headers === null) return undefined;
  if (isFetchHeaders(headers)) return headers.get(name) ?? undefined;
  let found: string | undefined;
  for (const key in headers) {
    if (key !== name && (key.length !== name.length || key.toLowerCase() !== name)) continue;
    const value = headers[key];
    if (value === undefined || value === null) continue;
    const separator = name === "cookie" ? "; " : ", ";
    const text = typeof value === "string" ? value : Array.isArray(value) ? value.join(separator) : String(value);
    found = found === undefined ? text : found + separator + text;
  }
  return found;
}

export function entriesOf(headers: ApiHeaders | undefined): [string, string][] {
  if (headers && isFetchHeaders(headers)) return [...headers];
  return Object.entries(headers ?? {}).flatMap(([name, value]) =>
    [value ?? []].flat().map((one): [string, string] => [name, String(one)]),
  );
}
