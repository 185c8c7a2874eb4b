// The reply guard with its answers as JSON text, so that no number is rounded on the way out.
import { type Core, type ReplyExports, readingOfFailure, resultOf } from "../reply/core.js";
import type { ReplyGuardOptions } from "../reply/guard.js";
import type { LintFinding } from "../reply/lint.js";
import { REPAIR_CODES, type Reading, type RepairCode } from "../reply/reading.js";
import type { Report } from "../runtime/findings.js";
import { Resident, throwFailure } from "../runtime/resident.js";
import { schemaOptions } from "../validate/options.js";
import { textOf } from "./input/document.js";
import { compact, partOf } from "./input/jsonc.js";

export class TextGuard {
  private readonly resident: Resident<ReplyExports>;

  constructor(schema: string, options: ReplyGuardOptions) {
    const settings = schemaOptions(options);
    this.resident = new Resident<ReplyExports>((core) => {
      core.send(schema, settings.text);
      return core.core.createReplyGuard();
    }, settings.callback);
  }

  providerSchema(): string {
    return this.ask((core, handle) => core.answerText(core.core.providerSchema(handle)));
  }

  findings(): LintFinding[] {
    return this.ask((core, handle) => core.answer<Report<LintFinding>>(core.core.guardFindings(handle)).findings);
  }

  request(api: string, asTool: boolean): string {
    return this.ask((core, handle) => {
      core.send(api);
      const answer = core.core.requestFragment(handle, asTool);
      resultOf(core, answer);
      return partOf(core.answerText(answer), "result") as string;
    });
  }

  /** The value is JSON text. */
  read(reply: string | Buffer, isResponse: boolean): Reading<string> {
    const read = (core: Core, { handle }: { handle: number }): Reading<string> => {
      const address = core.core.readReply(handle, core.pass(reply), isResponse);
      if (address === 0) return { outcome: "value", value: compact(textOf(reply)), repairs: [], errors: [] };
      const text = core.answerText(address);
      const answer: Reading<string> | number[] = JSON.parse(text);
      if (!Array.isArray(answer))
        return answer.outcome === "value" ? { ...answer, value: compact(partOf(text, "value") as string) } : answer;
      const repairs = answer.slice(1).map((code) => ({ code: REPAIR_CODES[code] as RepairCode, instanceLocation: "" }));
      return { outcome: "value", value: compact(partOf(text, 0) as string), repairs, errors: [] };
    };
    return this.resident.call(read, undefined, readingOfFailure);
  }

  private ask<Answer>(task: (core: Core, handle: number) => Answer): Answer {
    return this.resident.call((core, { handle }) => task(core, handle), undefined, throwFailure);
  }
}
