import { type Child, element } from "./dom.js";

export type Tone = "good" | "warn" | "bad" | "plain";

const SIGNS: Record<Tone, string> = { good: "✓", warn: "!", bad: "×", plain: "i" };

/** `tools` stand in the card's header, across from its title. */
export function card(title: string, body: Child, tools?: Child): HTMLElement {
  return element(
    "section",
    { class: "card" },
    element("div", { class: "card-header" }, element("h2", {}, title), tools),
    body,
  );
}

export const columns = (...children: Child[]): HTMLElement => element("div", { class: "columns" }, children);
/** Two columns, of which the second is the wider. */
export const lopsided = (...children: Child[]): HTMLElement => element("div", { class: "columns lopsided" }, children);
export const stack = (...children: Child[]): HTMLElement => element("div", { class: "stack" }, children);
export const note = (...children: Child[]): HTMLElement => element("p", { class: "note" }, children);
export const badge = (tone: Tone, text: string): HTMLElement => element("span", { class: `badge ${tone}` }, text);

/** Nothing, if there are no badges. */
export function badgeRow(label: string, badges: HTMLElement[]): Child {
  return badges.length > 0 && element("p", { class: "badges" }, element("span", {}, label), badges);
}

/** A place for results. Screen readers are told of changes to the main one, which is `live`. */
export function output(live?: "live"): HTMLElement {
  return element("div", { class: "output", "aria-live": live && "polite" });
}

export function verdict(tone: Tone, headline: string, detail?: Child): HTMLElement {
  return element(
    "div",
    { class: `verdict ${tone}` },
    element("span", { class: "sign", "aria-hidden": "true" }, SIGNS[tone]),
    element("p", {}, element("strong", {}, headline), detail && [" ", element("span", {}, detail)]),
  );
}

/** Named figures, side by side. Those without a value are left out. */
export function figures(items: Record<string, Child>): HTMLElement {
  return element(
    "dl",
    { class: "figures" },
    Object.entries(items).map(
      ([name, value]) => value && element("div", {}, element("dt", {}, name), element("dd", {}, value)),
    ),
  );
}

export function table(label: string, heads: string[], rows: Child[][]): HTMLElement {
  const cells = (tag: "th" | "td", row: Child[]) =>
    element(
      "tr",
      {},
      row.map((cell) => element(tag, {}, cell)),
    );
  const body = rows.map((row) => cells("td", row));
  return scrolling(label, element("table", {}, element("thead", {}, cells("th", heads)), element("tbody", {}, body)));
}

/** For what may be too large for its card. It takes focus, so that the keyboard can scroll it. */
export function scrolling(label: string, content: Child): HTMLElement {
  return element("div", { class: "scrolling", role: "group", "aria-label": label, tabindex: 0 }, content);
}
