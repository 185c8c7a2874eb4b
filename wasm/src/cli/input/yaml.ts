// YAML 1.2 as JSON text. Each key and each value gets a line of its own, so the line of an error says
// which node it is about. Numbers keep their digits, and repeated keys are left for the core to refuse.
import {
  type Alias,
  Composer,
  type CST,
  isAlias,
  isMap,
  isScalar,
  isSeq,
  Lexer,
  LineCounter,
  type Pair,
  type ParsedNode,
  Parser,
  type Scalar,
  visit,
  type YAMLMap,
} from "yaml";
import type { Place } from "../problem.js";
import { type Document, unreadable } from "./document.js";

/** Aliases may make a file this many times as long, or any file as long as the least. */
const MOST_GROWTH = 50;
const LEAST_ALLOWANCE = 2 ** 21;
/** The library composes by recursion, and Node can abort when its stack runs out. */
const DEEPEST = 250;
const SETTINGS = { schema: "core", uniqueKeys: false, resolveKnownTags: false, merge: false } as const;

type Node = ParsedNode | null;
type Member = Pair<Node, Node>;

class Refusal extends Error {
  readonly code: string;
  readonly offset: number;

  constructor(code: string, message: string, offset: number) {
    super(message);
    this.code = code;
    this.offset = offset;
  }
}

function refuse(node: Node, message: string, code = "malformed_yaml"): never {
  throw new Refusal(code, message, node?.range[0] ?? 0);
}

function numberText(node: Scalar.Parsed): string {
  if (/^0[xo]/.test(node.source)) return BigInt(node.source).toString();
  const [, sign, whole, fraction, exponent = ""] =
    /^(?:\+|(-))?(\d*)(?:\.(\d*))?([eE][-+]?\d+)?$/.exec(node.source) ??
    refuse(node, "JSON has no infinity and no NaN; put the text in quotes");
  const point = fraction === undefined ? "" : `.${fraction || 0}`;
  return `${sign ?? ""}${whole?.replace(/^0+/, "") || 0}${point}${exponent}`;
}

class Transcript {
  readonly lines: string[] = [];
  /** Where each line's node was written. */
  readonly offsets: number[] = [];
  /** Shared by a file's documents. */
  private readonly allowance: { left: number };
  private readonly targets = new Map<Alias, Node | undefined>();

  constructor(root: ParsedNode, allowance: { left: number }) {
    this.allowance = allowance;
    const anchors = new Map<string, Node>();
    visit(root, {
      Node: (_, node) => {
        if (isAlias(node)) this.targets.set(node, anchors.get(node.source));
        else if (node.anchor) anchors.set(node.anchor, node as ParsedNode);
      },
    });
    this.write(root, root, 0);
  }

  private write(written: Node, parent: Node, depth: number): void {
    const node = this.resolve(written, depth);
    const at = written ?? parent;
    if (isSeq(node)) {
      this.add("[", at);
      node.items.forEach((item, index) => {
        if (index > 0) this.append(",");
        this.write(item as Node, node, depth + 1);
      });
      this.append("]");
    } else if (isMap(node)) {
      this.add("{", at);
      this.membersOf(node, depth).forEach(({ key, value }, index) => {
        if (index > 0) this.append(",");
        this.add(`${JSON.stringify(this.nameOf(key))}:`, key ?? node);
        this.write(value, key, depth + 1);
      });
      this.append("}");
    } else {
      const scalar = node as Scalar.Parsed | null;
      this.add(typeof scalar?.value === "number" ? numberText(scalar) : JSON.stringify(scalar?.value ?? null), at);
    }
  }

  /** With the members that "<<" merges in. A mapping's own come first, then those of the earliest source. */
  private membersOf(map: YAMLMap.Parsed, depth: number): Member[] {
    const isMerge = ({ key }: Member) => isScalar(key) && key.type === "PLAIN" && key.value === "<<";
    const [merge, repeated] = map.items.filter(isMerge);
    if (merge === undefined) return map.items;
    if (repeated) refuse(repeated.key, 'the key "<<" is repeated; merge a list, as in [*a, *b]', "duplicate_key");
    const members: Member[] = map.items.filter((member) => member !== merge);
    const names = new Set(members.map(({ key }) => this.nameOf(key)));
    const merged = this.resolve(merge.value, depth);
    for (const item of isSeq(merged) ? (merged.items as Node[]) : [merged]) {
      const source = this.resolve(item, depth + 1);
      if (!isMap(source)) refuse(merge.key, '"<<" must merge a mapping or a list of mappings');
      const offered = this.membersOf(source, depth + 1);
      this.spend(4 * offered.length + 4, merge.key);
      const fresh = offered.filter(({ key }) => !names.has(this.nameOf(key)));
      for (const member of fresh) {
        names.add(this.nameOf(member.key));
        members.push(member);
      }
    }
    return members;
  }

  /** A key such as 404 or 1.10 is the text that was written. */
  private nameOf(key: Node): string {
    const node = this.resolve(key, 0);
    if (!isScalar(node)) refuse(key, "a key must be text, not a list or a mapping");
    return typeof node.value === "string" ? node.value : node.source;
  }

  private resolve(node: Node, depth: number): Node {
    if (depth > DEEPEST) refuse(node, "is nested too deeply, or an alias is inside its own anchor", "depth_limit");
    if (!isAlias(node)) return node;
    return this.targets.get(node) ?? refuse(node, "the alias names no anchor before it");
  }

  private add(text: string, node: Node): void {
    this.spend(text.length + 2, node);
    this.lines.push(text);
    this.offsets.push(node?.range[0] ?? 0);
  }

  private append(text: string): void {
    this.lines[this.lines.length - 1] += text;
  }

  private spend(size: number, node: Node): void {
    this.allowance.left -= size;
    if (this.allowance.left < 0) refuse(node, "the file grows too large when its aliases are expanded", "alias_limit");
  }
}

function refusalOf(thrown: unknown): Refusal {
  if (thrown instanceof Refusal) return thrown;
  throw thrown;
}

function* shallowTokens(text: string, counter: LineCounter): Generator<CST.Token> {
  const parser = new Parser(counter.addNewLine);
  counter.addNewLine(0);
  for (const lexeme of new Lexer().lex(text)) {
    yield* parser.next(lexeme);
    // The stack also holds the document and a scalar.
    if (parser.stack.length > DEEPEST + 2)
      throw new Refusal("depth_limit", `is nested more than ${DEEPEST} levels deep`, parser.offset - 1);
  }
  yield* parser.end();
}

export function* yamlDocuments(file: string, written: string, limit: number): Generator<Document> {
  // YAML 1.2, section 5.4: a carriage return alone ends a line too. The library would read on.
  const text = written.replace(/\r(?!\n)/g, "\n");
  const counter = new LineCounter();
  const placeAt = (offset: number): Place => {
    const { line, col } = counter.linePos(offset);
    const start = offset - col + 1;
    const source = text.slice(start, counter.lineStarts[line]).split(/\r?\n/, 1)[0] as string;
    return { line, column: [...text.slice(start, offset)].length + 1, source };
  };
  const refused = ({ code, message, offset }: Refusal) => unreadable(file, code, message, placeAt(offset));
  const allowance = { left: Math.max(LEAST_ALLOWANCE, Math.min(MOST_GROWTH * text.length, 2 * limit)) };
  let isEmpty = true;
  try {
    const stream = new Composer(SETTINGS).compose(shallowTokens(text, counter), true, text.length);
    for (const { contents, errors, warnings, directives, range } of stream) {
      const fault = errors[0] ?? warnings.find(({ code }) => code === "TAG_RESOLVE_FAILED");
      // Such as what follows a last "---".
      if (!fault && (contents === null || (contents.range[0] === contents.range[1] && !contents.tag))) continue;
      isEmpty = false;
      if (fault || directives.yaml.version !== "1.2") {
        const message = fault?.message ?? "asks for YAML 1.1, which reads some values otherwise; only 1.2 is read";
        yield refused(new Refusal("malformed_yaml", message, fault?.pos[0] ?? range[0]));
        continue;
      }
      let transcript: Transcript;
      try {
        transcript = new Transcript(contents as ParsedNode, allowance);
      } catch (thrown) {
        const refusal = refusalOf(thrown);
        if (refusal.code === "alias_limit") throw refusal;
        yield refused(refusal);
        continue;
      }
      const { lines, offsets } = transcript;
      yield { file, json: lines.join("\n"), place: (line) => placeAt(offsets[line - 1] ?? range[0]) };
    }
  } catch (thrown) {
    // Nothing more of the file can be read.
    return yield refused(refusalOf(thrown));
  }
  if (isEmpty) yield unreadable(file, "no_document", "has no document");
}
