import { findNodeAtLocation, parseTree } from "jsonc-parser";
import { readDataLines } from "../../support/data.js";

export default readDataLines("real-schemas.jsonl").map((line) => {
  const tree = parseTree(line);
  const spelling = (...path) => {
    const { offset, length } = findNodeAtLocation(tree, path);
    return line.slice(offset, offset + length);
  };
  const { name, tests } = JSON.parse(line);
  const inputs = (wanted) =>
    tests.flatMap(({ valid }, index) => (valid === wanted ? [spelling("tests", index, "data")] : []));
  return {
    description: name,
    schema: spelling("schema"),
    validJson: inputs(true),
    invalidJson: inputs(false),
    expect: { misjudged: [] },
  };
});
