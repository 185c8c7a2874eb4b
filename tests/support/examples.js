import { readFileSync } from "node:fs";

/** The text of a file in schemas/examples/. */
export const exampleText = (name) => readFileSync(`schemas/examples/${name}`, "utf8");

export const example = (name) => JSON.parse(exampleText(name));
