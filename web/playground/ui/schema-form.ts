// Plain HTML controls for a schema's properties. They carry no rule: all checking is bindForm's.
import { type Child, element } from "./dom.js";

/** The keywords that choose a control. The schema has been compiled, so they have these types. */
interface FieldSchema {
  title?: string;
  type?: string | string[];
  format?: string;
  enum?: unknown[];
  items?: FieldSchema;
  properties?: Record<string, FieldSchema>;
}

const MOST_LEVELS = 4;
const INPUT_TYPES = new Map([
  ["email", "email"],
  ["date", "date"],
  ["uri", "url"],
]);

const group = (title: string, content: Child) => element("fieldset", {}, element("legend", {}, title), content);

function controlFor(name: string, title: string, schema: FieldSchema, sent: URLSearchParams): Child {
  const checkbox = (label: string, value: string) => {
    const checked = sent.getAll(name).includes(value) ? "" : undefined;
    return element("label", { class: "tick" }, element("input", { type: "checkbox", name, value, checked }), label);
  };
  if (schema.type === "boolean") return element("div", { class: "wide" }, checkbox(title, "on"));
  if (schema.items?.enum) {
    const boxes = schema.items.enum.map((member) => checkbox(String(member), String(member)));
    return group(title, element("div", { class: "wide" }, boxes));
  }
  const value = sent.get(name) ?? "";
  const options = schema.enum && ["", ...schema.enum.map(String)];
  const control = options
    ? element(
        "select",
        { name },
        options.map((option) =>
          element("option", { value: option, selected: option === value ? "" : undefined }, option),
        ),
      )
    : element("input", { name, value, type: INPUT_TYPES.get(schema.format ?? "") });
  return element("div", {}, element("label", {}, element("span", {}, title), control));
}

/** `sent` fills the controls in. A nested object's controls are named "parent.child". */
export function controlsFor(schema: FieldSchema, sent: URLSearchParams, path: string[] = []): Child[] {
  return Object.entries(schema.properties ?? {}).map(([key, member]) => {
    const title = String(member.title ?? key);
    const memberPath = [...path, key];
    return member.properties && memberPath.length < MOST_LEVELS
      ? group(title, controlsFor(member, sent, memberPath))
      : controlFor(memberPath.join("."), title, member, sent);
  });
}
