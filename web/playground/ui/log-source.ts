import { SAMPLES, type Sample, syntheticLog } from "../examples/gate.js";
import { count } from "../text/format.js";
import { announceEdit, type Control } from "../view.js";
import { button, download, element, fill } from "./dom.js";
import { showNotice } from "./notice.js";
import { badge } from "./panels.js";

const MOST_BYTES = 100_000_000;
const RECORD = '{"truth": "bug", "models": {"small": {"label": "bug", "confidence": 0.93, "cost": 0.02}}}';

/** A synthetic sample or the visitor's file. Its value is the sample's name, so a file never goes into a link. */
export class LogSource implements Control {
  readonly element: HTMLElement;
  file: File | undefined;
  private sample: Sample = "large";
  private readonly current = element("p", { class: "current" });

  constructor() {
    const picker = element("input", { type: "file", hidden: "" });
    picker.addEventListener("change", () => {
      this.take(picker.files?.[0]);
      picker.value = "";
    });
    const zone = element(
      "div",
      { class: "drop" },
      this.current,
      element("p", {}, "Drop your own log here, in JSON Lines:"),
      element("code", {}, RECORD),
      element(
        "p",
        { class: "actions" },
        button("Choose a file", () => picker.click()),
        button("Download the sample", () => download("synthetic-log.jsonl", syntheticLog(this.sample))),
      ),
      picker,
    );
    zone.addEventListener("dragover", (event) => {
      event.preventDefault();
      zone.classList.add("over");
    });
    zone.addEventListener("dragleave", () => zone.classList.remove("over"));
    zone.addEventListener("drop", (event) => {
      event.preventDefault();
      zone.classList.remove("over");
      this.take(event.dataTransfer?.files[0]);
    });
    this.element = zone;
  }

  get value(): string {
    return this.sample;
  }

  set value(name: string) {
    this.sample = Object.hasOwn(SAMPLES, name) ? (name as Sample) : "large";
    this.file = undefined;
    fill(this.current, badge("warn", "Synthetic"), ` ${count(SAMPLES[this.sample], "made-up record")}`);
  }

  get content(): Blob {
    return this.file ?? new Blob([syntheticLog(this.sample)]);
  }

  private take(file: File | undefined): void {
    if (!file) return;
    if (file.size > MOST_BYTES) {
      showNotice(`${file.name} is over 100 MB. For a log of that size, use the command "gatehouse calibrate".`);
      return;
    }
    this.file = file;
    fill(this.current, badge("good", "Your file"), ` ${file.name}`, element("small", {}, "Links leave it out."));
    announceEdit(this.element);
  }
}
