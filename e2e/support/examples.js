// Reads the examples of a Markdown page; tests/README.md has the convention.
import { parse, parseExpressionAt } from "acorn";
import { simple } from "acorn-walk";

const SYNTAX = { ecmaVersion: "latest", sourceType: "module" };

/** The fenced blocks, as `{ language, title, text, line }`. */
export function blocksOf(markdown) {
  const fence = /^( *)(`{3,})(\w*)([^\n]*)\n([\s\S]*?)^\1\2 *$/gm;
  return [...markdown.matchAll(fence)].map(({ 1: indent, 3: language, 4: info, 5: text, index }) => ({
    language,
    title: /title="([^"]+)"/.exec(info)?.[1],
    text: text.replace(new RegExp(`^${indent}`, "gm"), ""),
    line: markdown.slice(0, index).split("\n").length,
  }));
}

/** The blocks that have a title, as files by that name. */
export const filesOf = (blocks) =>
  Object.fromEntries(blocks.flatMap(({ title, text }) => (title ? [[title, text]] : [])));

function isExpression(text) {
  try {
    return Boolean(parseExpressionAt(`(${text})`, 0, SYNTAX));
  } catch {
    return false;
  }
}

/** The literal after "=>", which may go on through the comments that follow. */
function literalAt(comments, start) {
  let literal = "";
  for (const { value } of comments.slice(start)) {
    literal += literal ? ` ${value}` : value.replace("=>", "");
    if (isExpression(literal)) return literal;
  }
  throw new Error(`This is no JavaScript literal: //${comments[start].value}`);
}

/** Joins the blocks into a module with the page's line numbers, in which each `// =>` is an assertion. */
export function moduleOf(blocks) {
  let source = "";
  for (const { text, line } of blocks) source += "\n".repeat(line + 1 - source.split("\n").length) + text;

  const comments = [];
  const statementEndingAt = new Map();
  simple(parse(source, { ...SYNTAX, onComment: comments }), {
    ExpressionStatement: (node) => statementEndingAt.set(node.end, node),
  });
  for (const [index, comment] of [...comments.entries()].reverse()) {
    if (!comment.value.trimStart().startsWith("=>")) continue;
    const statement = statementEndingAt.get(source.slice(0, comment.start).trimEnd().length);
    if (!statement) throw new Error(`No expression stands before this: //${comment.value}`);
    const expression = source.slice(statement.start, statement.end).replace(/;$/, "");
    const assertion = `$assert.deepStrictEqual((${expression}), (${literalAt(comments, index)}));`;
    source = source.slice(0, statement.start) + assertion + source.slice(statement.end);
  }
  return `import $assert from "node:assert";${source}`;
}

/** The commands of a console block, as `{ command, output }`. */
export function commandsOf({ text }) {
  return text
    .split(/^\$ /m)
    .slice(1)
    .map((part) => {
      const [, command, output] = /^((?:.*\\\n)*.*)\n([\s\S]*)$/.exec(part);
      return { command, output };
    });
}
