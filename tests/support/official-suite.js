// The JSON Schema Test Suite as cases. Schemas and data stay text, because the spelling of numbers matters.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { findNodeAtLocation, parseTree } from "jsonc-parser";
import { dataFolder, readData } from "./data.js";

const SUITE = "json-schema-test-suite";

export const DIALECT_OF_FOLDER = {
  draft4: "draft-04",
  draft6: "draft-06",
  draft7: "draft-07",
  "draft2019-09": "2019-09",
  "draft2020-12": "2020-12",
};

const filesIn = (...path) =>
  readdirSync(join(dataFolder, SUITE, ...path), { recursive: true })
    .filter((file) => file.endsWith(".json"))
    .sort();

/** One case for each of the suite's groups, with its `part`: "required", "format" or "optional". */
export function suiteCases(folder) {
  const remotes = Object.fromEntries(
    filesIn("remotes").map((file) => [`http://localhost:1234/${file}`, JSON.parse(readData(SUITE, "remotes", file))]),
  );
  return filesIn("tests", folder).flatMap((file) => {
    const text = readData(SUITE, "tests", folder, file);
    const member = (node, key) => findNodeAtLocation(node, [key]);
    const spelling = ({ offset, length }) => text.slice(offset, offset + length);
    const part = file.startsWith("optional/format/")
      ? "format"
      : file.startsWith("optional/")
        ? "optional"
        : "required";
    return parseTree(text).children.map((group) => {
      const schema = spelling(member(group, "schema"));
      const inputs = (valid) =>
        member(group, "tests")
          .children.filter((test) => member(test, "valid").value === valid)
          .map((test) => spelling(member(test, "data")));
      return {
        description: `${folder}/${file}: ${member(group, "description").value}`,
        part,
        schema,
        options: {
          dialect: DIALECT_OF_FOLDER[folder],
          assertFormats: part === "format" || file.includes("ecmascript-regex"),
          ...(schema.includes("localhost:1234") && { schemas: remotes }),
        },
        validJson: inputs(true),
        invalidJson: inputs(false),
        // JSON.parse would round these numbers.
        textOnly: file === "optional/bignum.json",
        expect: { misjudged: [] },
      };
    });
  });
}
