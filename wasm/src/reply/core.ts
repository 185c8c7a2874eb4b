import type { Report } from "../runtime/findings.js";
import { DefinitionError } from "../runtime/findings.js";
import type { Instance } from "../runtime/instance.js";
import { isJsonText, type JsonText, toJsonText } from "../runtime/json-text.js";
import type { Failure } from "../runtime/resident.js";
import { makeError, siteOfFailure } from "../validate/errors.js";
import type { Reading, Reply } from "./reading.js";

/** The functions bound in wasm/bindings/full/reply.cpp. */
export interface ReplyExports {
  lintSchema(): number;
  createReplyGuard(): number;
  providerSchema(handle: number): number;
  guardFindings(handle: number): number;
  requestFragment(handle: number, asTool: boolean): number;
  encodeReply(handle: number): number;
  readReply(handle: number, size: number, isResponse: boolean): number;
  checkRunOptions(): number;
  stepRun(handle: number, size: number, isResponse: boolean, sent: number, attempts: number, tokens: number): number;
}

export type Core = Instance<ReplyExports>;

/** A reply as the core takes it. */
export function contentOf(reply: Reply): JsonText {
  return isJsonText(reply) ? reply : toJsonText(reply ?? null);
}

export function readingOfFailure(failure: Failure): Reading<never> {
  return { outcome: "invalid", repairs: [], errors: [makeError(siteOfFailure(failure), "", 0, 0)] };
}

/** The `result` of an answer that is also a report. */
export function resultOf<Result>(core: Core, answer: number): Result {
  const { valid, findings, result } = core.answer<Report & { result: Result }>(answer);
  if (!valid) throw new DefinitionError(findings);
  return result;
}
