export { createReplyGuard, type EncodedReply, type ReplyGuard, type ReplyGuardOptions } from "./guard.js";
export { type LintFinding, type LintOptions, lintSchema } from "./lint.js";
export type { Reading, Repair, RepairCode, Reply, ReplyOutcome } from "./reading.js";
export type { Api, OutputFormats, Provider, ProviderSchema, Tools } from "./requests.js";
export type { Attempt as ReplyAttempt, CallModel, ReplyRun, RunOptions as ReplyRunOptions, Turn } from "./run.js";
