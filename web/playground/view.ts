/** All that a view shows follows from these texts. An example sets them, and a link carries them. */
export type Inputs<Field extends string = string> = Record<Field, string>;

export interface Example<Field extends string = string> {
  name: string;
  inputs: Inputs<Field>;
}

/** Holds one input. After the visitor changes it, it dispatches a bubbling EDIT event. */
export interface Control {
  value: string;
}

export const EDIT = "playground-edit";

export function announceEdit(source: Element): void {
  source.dispatchEvent(new Event(EDIT, { bubbles: true }));
}

export interface View<Field extends string = string> {
  element: HTMLElement;
  controls: Record<Field, Control>;
  /** The first is what a new visitor sees. */
  examples: Example<Field>[];
  /** The same job, in the visitor's own program. */
  code: string;
  /** Brings the results up to date with the controls. */
  refresh(): void;
}
