import { announceEdit, type Control } from "../view.js";
import { element } from "./dom.js";

export interface Field extends Control {
  element: HTMLElement;
}

function labelled(label: string, input: HTMLInputElement | HTMLSelectElement): Field {
  input.addEventListener("input", () => announceEdit(input));
  return {
    element: element("label", { class: "field" }, element("span", {}, label), input),
    get value() {
      return input.value;
    },
    set value(value) {
      input.value = value;
      // A link may name an option that there is not.
      if (input instanceof HTMLSelectElement && input.selectedIndex < 0) input.selectedIndex = 0;
    },
  };
}

/** `options` has each value's label. */
export function choice(label: string, options: Record<string, string>): Field {
  const items = Object.entries(options).map(([value, text]) => element("option", { value }, text));
  return labelled(label, element("select", {}, items));
}

export function textField(label: string, placeholder: string): Field {
  return labelled(label, element("input", { placeholder, autocomplete: "off", spellcheck: "false" }));
}
