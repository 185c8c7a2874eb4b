import type { Finding, Report } from "../runtime/findings.js";
import type { JsonText } from "../runtime/json-text.js";

/** Prose, or structured data. */
export type ContractContent = string | readonly unknown[] | { readonly [key: string]: unknown };

/** What a model reasons from: schemas/orchestration-contract.schema.json. */
export interface OrchestrationContract {
  $schema?: string;
  /** The format's version; 1 if absent. */
  version?: 1;
  purpose: string;
  constraints: readonly string[];
  structure: ContractContent;
  reasoning_pattern?: string | null;
  context?: ContractContent;
}

/** How the result is worded, once the reasoning is done: schemas/expression-contract.schema.json. */
export interface ExpressionContract {
  $schema?: string;
  version?: 1;
  style?: ContractContent;
  persona?: ContractContent;
  examples?: ContractContent;
  description_template?: ContractContent;
  analogies?: ContractContent;
  format_directives?: ContractContent;
}

/** An immutable view of a contract that has no critical violation. What it returns is frozen to the bottom. */
export interface Contract {
  /** An empty object if the contract has none. */
  getContext(): ContractContent;
  getPurpose(): string;
  getConstraints(): readonly string[];
  getStructure(): ContractContent;
  getReasoningPattern(): string | null;
  toJSON(): Readonly<OrchestrationContract>;
}

/** A view, a document (perhaps a polluted one), or a document's JSON text. */
export type ContractSource = Contract | OrchestrationContract | JsonText | object;

export type FailureMode =
  | "SurfaceMode"
  | "ReasoningStopped"
  | "HallucinationIncrease"
  | "DeterministicReplayBroken"
  | "PurposeLost"
  | "SelfCorrectionLost";

export type NoiseKind = "style" | "persona" | "format" | "example" | "retrieval" | "history";

/** In UTF-16 code units: `text.slice(start, end)`. */
export interface Span {
  start: number;
  end: number;
}

export interface ContractFinding extends Finding {
  /** Present if the finding is about contamination. */
  noise?: NoiseKind;
  /** The noise within the string at `location`. Absent if the noise is a whole array or object. Spans never overlap. */
  span?: Span;
  failureMode?: FailureMode;
}

export interface ContractReport extends Report<ContractFinding> {
  /** The signal's share of the content, from 0 to 1. */
  snr: number;
  /** `sha256:` and 64 hexadecimal digits; null if the input has no canonical JSON form. */
  hash: string | null;
  /** Those of the findings, each once. */
  failureModes: FailureMode[];
}

export interface ContractOptions {
  /** A lower signal-to-noise ratio is a warning. The default is 0.5. */
  minSnr?: number;
}

export interface SplitOptions {
  /** Leaves in place the noise that is only a warning. */
  keepDoubtful?: boolean;
}

/** The report is about `orchestration`: a purpose that was all noise is now blank. */
export interface ContractLayers extends ContractReport {
  orchestration: OrchestrationContract;
  expression: ExpressionContract;
  /** Retrieved fragments and chat history, which belong in neither layer until they are structured. */
  material: unknown[];
}
