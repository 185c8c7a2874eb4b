import type { Report } from "../runtime/findings.js";

interface Provenance {
  dataset: string;
  /** `sha256:` and 64 lower-case hexadecimal digits. */
  dataset_digest?: string;
  measured_on: string;
  harness?: string;
  /** Further numbers, such as `macro_f1`. */
  [beside: string]: unknown;
}

export interface WerQuality extends Provenance {
  wer: number;
}

export interface MetricQuality extends Provenance {
  metric: string;
  /** A ratio is a fraction from 0 to 1. */
  value: number;
}

export interface UnmeasuredQuality {
  unmeasured: true;
  /** What would measure it. */
  harness: string;
  [beside: string]: unknown;
}

export type Quality = WerQuality | MetricQuality | UnmeasuredQuality;

export interface CartridgePort {
  dtype: string;
  shape?: (number | null)[];
  sample_rate_hz?: number;
  chunk_ms?: number;
  output_schema?: unknown;
}

/** The fields that a flavor may replace. */
export interface CartridgeIdentity {
  attributes?: Record<string, unknown>;
  model?: {
    name: string;
    variant?: string;
    params?: number;
    checkpoint?: string;
    upstream?: { source?: string; license?: string };
  };
  performance: {
    measured_on: string;
    rtf?: number;
    latency_p50_ms?: number;
    latency_p95_ms?: number;
    methodology?: string;
  };
  quality?: Quality;
  target: { hardware: string; abi: string; accelerator?: string };
  requirements?: {
    needs_accelerator?: boolean;
    driver?: { name?: string; min_version?: string; note?: string };
    memory_mb?: number;
    os?: { name?: string; min_api?: number };
  };
}

/** schemas/cartridge-descriptor.schema.json */
export interface CartridgeDescriptor extends CartridgeIdentity {
  spec_version: "0.3" | "0.4";
  id: string;
  version: string;
  family: string;
  execution_mode: "native" | "eager";
  license: string;
  modality: "audio" | "image" | "text" | "video" | "sensor";
  task: string;
  io: { mode: "batch" | "streaming"; input: CartridgePort; output: CartridgePort };
  flavors?: ({ id: string } & Partial<CartridgeIdentity>)[];
}

/** A file's text or bytes, or the records themselves. */
export type Dataset = string | Uint8Array | ArrayBuffer | readonly unknown[];

export type QualityOptions = {
  /** The data set's name. */
  dataset: string;
  /** The device and the run. */
  measuredOn: string;
  harness?: string;
  /** The name of the accuracy; `top1` by default. */
  metric?: string;
} & ({ records: Dataset; datasetDigest?: never } | { datasetDigest: string; records?: never });

export interface QualityTargetOptions {
  /** The id of the one flavor to judge. By default the base and every flavor must meet the target. */
  flavor?: string;
}

export interface QualityTargetReport extends Report {
  /** The same as `valid`: the descriptor is sound, and shows that it meets every part of the target. */
  meetsTarget: boolean;
}
