import type { Entry } from "./catalogue.js";
import { LinkError, packInputs, unpackInputs } from "./link.js";
import { button, element } from "./ui/dom.js";
import { showNotice } from "./ui/notice.js";
import { EDIT, type Example, type Inputs, type View } from "./view.js";

/** Long enough to gather a burst of keys, and too short to notice. */
const TYPING_PAUSE_MS = 50;

/** A view with what all views have: a heading, examples, a link to share and a sample of code. */
export class Screen {
  readonly element: HTMLElement;
  private readonly exampleButtons: Map<Example, HTMLButtonElement>;
  private readonly shared = element("div", { class: "shared", role: "status" });
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly entry: Entry,
    private readonly view: View,
  ) {
    this.exampleButtons = new Map(
      view.examples.map((example) => [example, button(example.name, () => this.choose(example), "chip")]),
    );
    this.element = element(
      "div",
      { class: "screen", "data-view": entry.id },
      element(
        "div",
        { class: "heading" },
        element("h1", {}, entry.title),
        button("Share", () => this.share()),
        element("p", {}, entry.summary),
      ),
      this.shared,
      element("div", { class: "examples", role: "group", "aria-label": "Examples" }, element("span", {}, "Try"), [
        ...this.exampleButtons.values(),
      ]),
      view.element,
      element("section", { class: "usage" }, element("h2", {}, "In your code"), element("pre", {}, view.code)),
    );
    view.element.addEventListener(EDIT, () => {
      this.forgetLink();
      this.markExample(undefined);
      clearTimeout(this.timer);
      this.timer = setTimeout(() => this.refresh(), TYPING_PAUSE_MS);
    });
    const [first] = view.examples;
    if (first) this.load(first.inputs, first);
  }

  async openLink(packed: string): Promise<void> {
    this.shared.replaceChildren();
    this.load(await unpackInputs(packed, Object.keys(this.view.controls)));
  }

  private choose(example: Example): void {
    this.forgetLink();
    this.load(example.inputs, example);
  }

  private load(inputs: Inputs, example?: Example): void {
    for (const [field, control] of Object.entries(this.view.controls)) control.value = inputs[field] ?? "";
    this.markExample(example);
    this.refresh();
  }

  private refresh(): void {
    // Results of earlier inputs must not pass for those of the present ones.
    this.view.element.classList.add("stale");
    try {
      this.view.refresh();
      this.view.element.classList.remove("stale");
    } catch (error) {
      showNotice(`The playground could not show the result for this input. ${error}`);
    }
  }

  private markExample(chosen: Example | undefined): void {
    for (const [example, chip] of this.exampleButtons) chip.ariaPressed = String(example === chosen);
  }

  /** The address no longer stands for what is on the screen. */
  private forgetLink(): void {
    if (location.hash.includes("/")) history.replaceState(null, "", `#${this.entry.id}`);
    this.shared.replaceChildren();
    showNotice("");
  }

  private async share(): Promise<void> {
    const inputs = Object.entries(this.view.controls).map(([field, { value }]) => [field, value]);
    try {
      history.replaceState(null, "", `#${this.entry.id}/${await packInputs(Object.fromEntries(inputs))}`);
    } catch (error) {
      if (!(error instanceof LinkError)) throw error;
      return showNotice(error.message);
    }
    const link = element("input", { readonly: "", "aria-label": "Link", value: location.href });
    const message = element("span", {}, "Copy this link. It holds your inputs.");
    this.shared.replaceChildren(message, link);
    link.select();
    // Where the clipboard is missing or refused, the selected link is there to copy.
    await navigator.clipboard?.writeText(location.href).then(
      () => message.replaceChildren("Link copied. It holds your inputs."),
      () => {},
    );
  }
}
