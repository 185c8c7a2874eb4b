// Prints the generated inputs for the native tests, one on each line: `texts`, in hexadecimal, or a dialect's schemas.
import { randomSchemas } from "../../support/random-schemas.js";
import { randomTexts } from "../../support/random-texts.js";

const [kind] = process.argv.slice(2);
const lines =
  kind === "texts"
    ? randomTexts(2, 20_000).map((bytes) => bytes.toString("hex"))
    : randomSchemas(kind, 2, 600).map((group) => JSON.stringify(group));
console.log(lines.join("\n"));
