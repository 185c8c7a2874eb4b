// Both libraries compile before the clock starts, check formats, and are set to stop at the first error.
// They take turns, so that other load on the machine hits both alike, and each keeps its best turn.
import { Validator as Peer, type Schema, type SchemaDraft } from "@cfworker/json-schema";
import { compile } from "json-gatehouse";
import { parseJson } from "../text/json.js";
import { readJsonLines } from "../text/json-lines.js";
import { serveJob } from "./job.js";

export interface RaceRequest {
  schema: string;
  /** JSON Lines. */
  documents: string;
}

/** Documents a second. */
export type Rates = Record<"ours" | "peer", number>;

export interface Standings {
  /** From 0 to 1. */
  progress: number;
  valid: number;
  invalid: number;
  text: Rates;
  values: Rates;
}

const WARM_UP_MS = 200;
const TURN_MS = 50;
const ROUNDS = 12;

/** The peer does not read `$schema`; it has to be told. */
function draftOf(schema: Schema): SchemaDraft {
  const uri = String(schema.$schema);
  if (uri.includes("draft-04")) return "4";
  if (/draft-0[67]/.test(uri)) return "7";
  return uri.includes("2019-09") ? "2019-09" : "2020-12";
}

/** Makes passes over the documents for a while, and returns the passes a second. */
function time(pass: () => void, milliseconds: number): number {
  const start = performance.now();
  let passes = 0;
  let elapsed = 0;
  // Growing batches keep the cost of reading the clock out of the result.
  for (let batch = 1; elapsed < milliseconds; batch = Math.ceil(passes / 4)) {
    for (let done = 0; done < batch; done++) pass();
    passes += batch;
    elapsed = performance.now() - start;
  }
  return (passes * 1000) / elapsed;
}

serveJob<RaceRequest, Standings>(function* ({ schema, documents }) {
  const lines = readJsonLines(documents);
  if (lines.length === 0) throw new Error("There are no documents. Write one a line.");
  const ours = compile(schema);
  const parsed = parseJson<Schema>(schema);
  const peer = new Peer(parsed, draftOf(parsed), true);
  const cases = lines.map((line) => ({ ...line, valid: ours.isValidJson(line.text) }));

  const disagree = ({ line, valid }: { line: number; valid: boolean }, other: string): never => {
    const [said, opposite] = valid ? ["valid", "invalid"] : ["invalid", "valid"];
    throw new Error(`The verdicts differ on line ${line}: Gatehouse finds the text ${said}, ${other} ${opposite}.`);
  };
  // Each has a loop of its own, so that the JavaScript engine tunes none of them to another's calls.
  const passes = {
    text: {
      ours() {
        for (const one of cases) if (ours.isValidJson(one.text) !== one.valid) disagree(one, "and then");
      },
      peer() {
        for (const one of cases) if (peer.validate(JSON.parse(one.text)).valid !== one.valid) disagree(one, "the peer");
      },
    },
    values: {
      ours() {
        for (const one of cases) if (ours.isValid(one.value) !== one.valid) disagree(one, "but its parsed value");
      },
      peer() {
        for (const one of cases) if (peer.validate(one.value).valid !== one.valid) disagree(one, "the peer");
      },
    },
  };

  const valid = cases.filter((one) => one.valid).length;
  const best = { text: { ours: 0, peer: 0 }, values: { ours: 0, peer: 0 } };
  for (let round = 0; round <= ROUNDS; round++) {
    for (const input of ["text", "values"] as const) {
      for (const side of round % 2 ? (["ours", "peer"] as const) : (["peer", "ours"] as const)) {
        const rate = time(passes[input][side], round === 0 ? WARM_UP_MS : TURN_MS) * cases.length;
        best[input][side] = Math.max(best[input][side], rate);
      }
    }
    yield { progress: round / ROUNDS, valid, invalid: cases.length - valid, ...best };
  }
});
