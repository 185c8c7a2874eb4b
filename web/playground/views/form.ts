import { type BoundForm, bindForm } from "json-gatehouse/form";
import { de } from "json-gatehouse/locales/de";
import { en } from "json-gatehouse/locales/en";
import { es } from "json-gatehouse/locales/es";
import { fr } from "json-gatehouse/locales/fr";
import { ja } from "json-gatehouse/locales/ja";
import { examples } from "../examples/form.js";
import { count, pretty } from "../text/format.js";
import { parseJson } from "../text/json.js";
import { choice } from "../ui/controls.js";
import { type Child, element, fill } from "../ui/dom.js";
import { Editor } from "../ui/editor.js";
import { card, columns, note, output, stack, verdict } from "../ui/panels.js";
import { buildFrom, refusal } from "../ui/problems.js";
import { controlsFor } from "../ui/schema-form.js";
import { announceEdit, type Control, type View } from "../view.js";

const CATALOGUES = { en, de, es, fr, ja };
type Locale = keyof typeof CATALOGUES;
const LANGUAGES: Record<Locale, string> = { en: "English", de: "German", es: "Spanish", fr: "French", ja: "Japanese" };

const MOST_FIELDS = 200;

const code = `import { bindForm } from "json-gatehouse/form";
import { de } from "json-gatehouse/locales/de";

bindForm(document.querySelector("form"), schema, { messages: de, onSubmit: (value) => save(value) });`;

function queryOf(form: HTMLFormElement): string {
  return new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, String(value)])).toString();
}

export function createView(): View<"schema" | "language" | "fields"> {
  const schema = new Editor("Schema");
  const language = choice("Messages in", LANGUAGES);
  /** What the form holds, as a query string. It outlasts each new form. */
  const fields: Control = { value: "" };
  const holder = output();
  const result = output("live");
  /** The inputs that the form on the screen stands for. */
  let shown = "";
  const inputs = () => JSON.stringify([schema.value, language.value, fields.value]);

  function describe(bound: BoundForm<unknown>): Child {
    const { valid, value, errors } = bound.read();
    return valid
      ? [
          verdict("good", "Ready to submit", "Numbers, ticks and lists have their types."),
          element("pre", {}, pretty(value)),
        ]
      : verdict(
          "warn",
          "Not yet",
          `${count(errors.length, "problem")}. Each shows once you leave its field, or submit.`,
        );
  }

  function buildForm(text: string): { form: HTMLFormElement; bound: BoundForm<unknown> } {
    const form = element("form", { autocomplete: "off", "aria-label": "Live form" });
    const bound = bindForm(form, text, {
      messages: CATALOGUES[language.value as Locale],
      onSubmit: (value) =>
        fill(result, verdict("good", "Submitted", "Your handler got this value."), element("pre", {}, pretty(value))),
    });
    form.addEventListener("input", () => {
      fields.value = queryOf(form);
      shown = inputs();
      fill(result, describe(bound));
      announceEdit(holder);
    });
    return { form, bound };
  }

  function refresh(): void {
    if (shown === inputs()) return;
    shown = inputs();
    const built = buildFrom(schema.value, buildForm);
    if (built.problems) {
      fill(holder, note("The form appears once the schema is sound."));
      fill(result, refusal("The schema", built.problems, schema));
      return;
    }
    schema.underline([]);
    const { form, bound } = built.value;
    const sent = new URLSearchParams(fields.value);
    const controls = controlsFor(parseJson(schema.value), sent);
    const submit = element("button", { class: "button primary" }, "Submit");
    fill(form, controls.length > 0 ? controls : note('Each of the schema\'s "properties" becomes a field.'), submit);
    fill(holder, form);
    if (holder.querySelectorAll("[name]").length > MOST_FIELDS) {
      fill(holder, note(`The playground draws forms of up to ${MOST_FIELDS} fields.`));
      fill(result, note("There is no form."));
      return;
    }
    // A field that is filled in counts as visited, so its error shows at once.
    for (const control of holder.querySelectorAll<HTMLInputElement>("[name]")) {
      if (sent.get(control.name)) control.dispatchEvent(new FocusEvent("focusout", { bubbles: true }));
    }
    fill(result, describe(bound));
  }

  return {
    element: columns(
      stack(card("Form", holder, language.element), card("Value", result)),
      card("Schema", schema.element),
    ),
    controls: { schema, language, fields },
    examples,
    code,
    refresh,
  };
}
