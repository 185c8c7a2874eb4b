import { compile } from "json-gatehouse";
import { examples } from "../examples/race.js";
import { count, figure } from "../text/format.js";
import { button, type Child, element, fill } from "../ui/dom.js";
import { Editor } from "../ui/editor.js";
import { card, columns, note, output, stack, verdict } from "../ui/panels.js";
import { buildFrom, refusal } from "../ui/problems.js";
import type { View } from "../view.js";
import { Job } from "../workers/job.js";
import type { RaceRequest, Rates, Standings } from "../workers/race.js";

/** A pattern can keep the peer's RegExp busy for years. */
const LONGEST_ROUND_MS = 20_000;
const NOT_RUN: Rates = { ours: 0, peer: 0 };

const METHOD = `Both compile first, check formats and are set to stop at the first error. From text, the peer's time
includes JSON.parse. They take turns in a worker, each keeps its best, and every verdict is compared. Other peers come
closer: the project's benchmarks have ata-validator, and Ajv, which needs eval.`;

const code = `import { compile } from "json-gatehouse/validate";

const validator = compile(schema);
validator.isValidJson(textOrBytes); // no JSON.parse needed
validator.isValid(value);`;

function heat(title: string, { ours, peer }: Rates): Child {
  const lane = (name: string, rate: number, side: string) =>
    element(
      "div",
      { class: `lane ${side}` },
      element("span", {}, name),
      element("span", {}, rate > 0 ? `${figure(rate)} documents/s` : "–"),
      element("progress", { value: rate, max: Math.max(ours, peer, 1), "aria-hidden": "true" }),
    );
  const lead =
    ours >= peer ? `${(ours / peer).toFixed(1)}× as fast` : `The peer is ${(peer / ours).toFixed(1)}× as fast`;
  return element(
    "div",
    { class: "heat" },
    element("h3", {}, title, ours > 0 && element("strong", {}, lead)),
    lane("Gatehouse", ours, "ours"),
    lane("@cfworker/json-schema", peer, "peer"),
  );
}

export function createView(): View<"schema" | "documents"> {
  const schema = new Editor("Schema");
  const documents = new Editor("Documents", { wrap: false });
  const status = output("live");
  const track = element("div", { class: "output track" });
  const job = new Job<RaceRequest, Standings>("workers/race.js");
  const starter = button("Start the race", () => (running ? reset() : start()), "button primary");
  let watchdog: ReturnType<typeof setTimeout> | undefined;
  /** The inputs of the race that is being run. */
  let running: RaceRequest | undefined;

  function showRates(text: Rates, values: Rates): void {
    fill(track, heat("From JSON text", text), heat("From parsed values", values));
  }

  function finish(summary: Child): void {
    job.stop();
    clearTimeout(watchdog);
    running = undefined;
    fill(starter, "Start the race");
    fill(status, summary);
  }

  function callOff(reason: string): void {
    finish(verdict("bad", "No result", reason));
    showRates(NOT_RUN, NOT_RUN);
  }

  function awaitRound(): void {
    clearTimeout(watchdog);
    watchdog = setTimeout(callOff, LONGEST_ROUND_MS, `One round took over ${LONGEST_ROUND_MS / 1000} seconds.`);
  }

  function onStep({ progress, valid, invalid, text, values }: Standings): boolean {
    showRates(text, values);
    const agreed = `Both gave the same verdicts on ${count(valid + invalid, "document")}: ${valid} valid, ${invalid} not.`;
    if (progress < 1) awaitRound();
    else finish(verdict("good", "Finished", agreed));
    return progress < 1;
  }

  function start(): void {
    fill(starter, "Stop");
    fill(status, verdict("plain", "Racing…"));
    awaitRound();
    running = { schema: schema.value, documents: documents.value };
    job.start(running, { onStep, onFailure: callOff });
  }

  function reset(): void {
    const { problems } = buildFrom(schema.value, (text) => compile(text));
    schema.underline([]);
    starter.disabled = problems !== undefined;
    finish(
      problems ? refusal("The schema", problems, schema) : verdict("plain", "Ready", "A race takes a few seconds."),
    );
    showRates(NOT_RUN, NOT_RUN);
  }

  return {
    element: stack(
      card("Race", [status, track, note(METHOD)], starter),
      columns(card("Schema", schema.element), card("Documents, one a line", documents.element)),
    ),
    controls: { schema, documents },
    examples,
    code,
    refresh() {
      if (running?.schema !== schema.value || running.documents !== documents.value) reset();
    },
  };
}
