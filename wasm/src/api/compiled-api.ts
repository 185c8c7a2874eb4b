import { ArgumentForm, ArgumentList, ListedArgument, Part, PartsState } from "../generated/abi.js";
import { CompiledObject, type Failure, failureReport, type Handle } from "../runtime/compiled-object.js";
import type { Finding, Report } from "../runtime/findings.js";
import { freeze } from "../runtime/freeze.js";
import type { Instance } from "../runtime/instance.js";
import { definitionText } from "../runtime/json-text.js";
import { schemaOptions } from "../validate/core-options.js";
import { tokensOf, valueAt } from "../validate/pointer.js";
import { createRegistry } from "../validate/registry.js";
import { type Body, bodyOf, entriesOf, headerOf, impliedType, Parts, passBody } from "./message.js";
import type {
  ApiHeaders,
  ApiOptions,
  ApiParams,
  ApiResponse,
  ApiResponseResult,
  ApiResult,
  ApiSecurity,
} from "./types.js";

/** What `describeOperation` answers. */
interface Operation {
  id: string;
  method: string;
  path: string;
  maxBodyBytes: number;
  parameters: { part: Part; name: string; fallback: unknown }[];
  headers: string[];
  requirements: ApiSecurity["requirements"];
  schemes: string[];
}

/** What is known of one build in the core. */
interface Session {
  handle: Handle;
  operations: Map<number, Operation>;
  /** The method that the core has. */
  method: string;
  /** The header values that the core has, by position. */
  sent: (string | undefined)[];
}

export interface Query {
  method: string;
  url: string;
  headers: ApiHeaders | undefined;
  body: Body;
  /** In place of a missing Content-Type. */
  impliedType: string | undefined;
  wantsProblem: boolean;
  onlyDoubles: boolean;
}

/** `problem` is the body of the response that refuses the request. */
export type Outcome = ApiResult & { problem?: string };

const NO_SECURITY: ApiSecurity = freeze({ requirements: [], present: [], missing: false });

/** An engine keeps one copy of each string that is a key, and so compares it with other keys by its address. */
const interned = (name: string): string => Object.keys({ [name]: 0 })[0] as string;

function passMethod(instance: Instance, session: Session, method: string): void {
  if (method === session.method) return;
  instance.core._api_method(session.handle.address, instance.pass(method));
  session.method = method;
}

function failed({ code, message }: Failure): Outcome {
  return {
    valid: false,
    status: 500,
    operationId: null,
    method: null,
    path: null,
    params: { path: {}, query: {}, header: {}, cookie: {} },
    security: NO_SECURITY,
    errors: [{ in: "document", code, instanceLocation: "", keywordLocation: "", message, params: {} }],
  };
}

function described(instance: Instance, handle: Handle, { body, wantsProblem }: Query): Outcome {
  const outcome = instance.answer<Outcome & { files?: [string, number][] }>(
    instance.core.describeOutcome(handle.address, wantsProblem ? 1 : 0),
  );
  if (outcome.files === undefined) return outcome;
  const { files, ...rest } = outcome;
  for (const [pointer, index] of files) {
    const tokens = tokensOf(pointer);
    const parent = valueAt(outcome.form, tokens.slice(0, -1)) as Record<string, unknown>;
    parent[tokens.at(-1) as string] = (body as Parts).entries[index]?.[1];
  }
  return rest;
}

/** `url` is ASCII, so its bytes and its characters have the same positions. */
function readParams(instance: Instance, list: number, operation: Operation, url: string): ApiParams {
  const { words } = instance;
  const params: ApiParams = { path: {}, query: {}, header: {}, cookie: {} };
  let at = (words[list + ArgumentList.items] as number) >> 2;
  for (let left = words[list + ArgumentList.count] as number; left > 0; left--, at += ListedArgument.stride) {
    const parameter = operation.parameters[
      words[at + ListedArgument.parameter] as number
    ] as Operation["parameters"][0];
    const form = words[at + ListedArgument.form];
    const start = words[at + ListedArgument.start] as number;
    const size = words[at + ListedArgument.size] as number;
    let value: unknown;
    if (form === ArgumentForm.in_url) value = url.slice(start, start + size);
    else if (form === ArgumentForm.number) value = instance.doubles[(at + ListedArgument.number) >> 1];
    else if (form === ArgumentForm.fallback) value = parameter.fallback;
    else value = form === ArgumentForm.text ? instance.read(start, size) : form === ArgumentForm.yes;
    const { part, name } = parameter;
    if (part === Part.path) params.path[name] = value;
    else if (part === Part.query) params.query[name] = value;
    else (part === Part.header ? params.header : params.cookie)[name] = value;
  }
  return params;
}

function readSecurity({ words }: Instance, list: number, { requirements, schemes }: Operation): ApiSecurity {
  const credentials = words[list + ArgumentList.credentials] as number;
  const present = schemes.filter((_, index) => index < 32 && (credentials >> index) & 1);
  return { requirements, present, missing: words[list + ArgumentList.lacks_credentials] !== 0 };
}

/** An OpenAPI document in the core. */
export class CompiledApi {
  private readonly compiled: CompiledObject;
  private session: Session | undefined = undefined;
  private readonly sessions = new WeakMap<Handle, Session>();

  constructor(document: unknown, options: ApiOptions | undefined) {
    const text = definitionText(document);
    const bytes = typeof text === "string" ? new TextEncoder().encode(text) : text;
    // Other documents are read as operations need them, long after this call, so they are copied now.
    const settings = schemaOptions(
      options?.schemas ? { ...options, schemas: createRegistry(options.schemas as never) } : options,
    );
    this.compiled = new CompiledObject((instance) => {
      instance.send(settings.textFor(instance));
      const address = instance.core.reserveApiDocument(bytes.length);
      instance.bytes.set(bytes, address);
      return instance.core.buildApi(bytes.length);
    }, settings.callback);
  }

  get warnings(): Finding[] {
    return this.compiled.warnings;
  }

  check(query: Query): Outcome {
    return this.compiled.call(this.checkIn, query, failed);
  }

  /** How much of the body is worth reading. Undefined if the request is refused whatever its body. */
  bodyLimit(method: string, url: string): number | undefined {
    const task = (instance: Instance, handle: Handle): number | undefined => {
      const session = this.sessionOf(handle);
      passMethod(instance, session, method);
      return this.match(instance, session, instance.pass(url))?.maxBodyBytes;
    };
    return this.compiled.call(task, undefined, () => 0);
  }

  checkResponse(operationId: string, response: ApiResponse): ApiResponseResult {
    const body = bodyOf(response.body);
    const headers = entriesOf(response.headers);
    const type = impliedType(response.body);
    if (type && headerOf(response.headers, "content-type") === undefined) headers.push(["content-type", type]);
    const task = (instance: Instance, { address }: Handle): Outcome => {
      const isParts = body instanceof Parts;
      instance.send(isParts ? body.text : "", operationId, JSON.stringify(headers));
      const size = isParts ? 0 : passBody(instance, body, Number.POSITIVE_INFINITY);
      return instance.answer(
        instance.core.checkResponse(address, response.status, size, isParts ? body.state : PartsState.unread),
      );
    };
    const { valid, errors } = this.compiled.call(task, undefined, failed);
    return { valid, errors };
  }

  /** Only the full binary has this call. */
  review(): Report {
    const task = (instance: Instance, { address }: Handle): Report => instance.answer(instance.core.reviewApi(address));
    return this.compiled.call(task, undefined, failureReport);
  }

  private sessionOf(handle: Handle): Session {
    if (this.session?.handle === handle) return this.session;
    this.session = this.sessions.get(handle) ?? { handle, operations: new Map(), method: "", sent: [] };
    this.sessions.set(handle, this.session);
    return this.session;
  }

  private match(instance: Instance, session: Session, urlSize: number): Operation | undefined {
    const { address } = session.handle;
    const number = instance.core._api_match(address, urlSize);
    if (number === 0) return undefined;
    let operation = session.operations.get(number);
    if (operation === undefined) {
      operation = instance.answer<Operation>(instance.core.describeOperation(address));
      freeze(operation.requirements);
      operation.headers = operation.headers.map(interned);
      session.operations.set(number, operation);
    }
    return operation;
  }

  private readonly checkIn = (instance: Instance, handle: Handle, query: Query): Outcome => {
    const { core } = instance;
    const { url, headers, body } = query;
    const session = this.sessionOf(handle);
    passMethod(instance, session, query.method);
    const urlSize = instance.pass(url);
    const operation = this.match(instance, session, urlSize);
    if (operation === undefined) return described(instance, handle, query);

    for (let index = 0; index < operation.headers.length; index++) {
      const name = operation.headers[index] as string;
      const value = headerOf(headers, name) ?? (name === "content-type" ? query.impliedType : undefined);
      if (value === session.sent[index]) continue;
      core._api_header(handle.address, index, value === undefined ? -1 : instance.pass(value));
      session.sent[index] = value;
    }
    const isParts = typeof body === "object" && body instanceof Parts;
    if (isParts) instance.send(body.text);
    const size = isParts ? 0 : passBody(instance, body, operation.maxBodyBytes);
    const list =
      core._api_check(handle.address, size, isParts ? body.state : PartsState.unread, query.onlyDoubles ? 1 : 0) >> 2;
    if (list === 0 || urlSize !== url.length) return described(instance, handle, query);
    return {
      valid: true,
      status: 200,
      operationId: operation.id,
      method: operation.method,
      path: operation.path,
      params: readParams(instance, list, operation, url),
      security: operation.requirements.length === 0 ? NO_SECURITY : readSecurity(instance, list, operation),
      errors: [],
    };
  };
}
