// What a file's name, and failing that its first line, says of its format.
import type { FORMATS } from "../arguments.js";

export type Format = (typeof FORMATS)[number];

export interface ReadSettings {
  /** In bytes. */
  limit: number;
  /** The YAML tags whose values are taken as unknown. Without any, each tag is an error. */
  tags?: readonly string[] | undefined;
}

const EXTENSIONS = new Map<string | undefined, Format>([
  ["json", "json"],
  ["jsonl", "jsonl"],
  ["ndjson", "jsonl"],
  ["jsonc", "jsonc"],
  ["code-workspace", "jsonc"],
  ["yaml", "yaml"],
  ["yml", "yaml"],
  ["cff", "yaml"],
  ["toml", "toml"],
]);

/** Files named .json whose own tools allow comments, without that ending. */
const WITH_COMMENTS = [
  String.raw`[^/\\]*[tj]sconfig[^/\\]*`,
  String.raw`\.vscode[/\\][^/\\]*`,
  String.raw`\.?devcontainer(?:-feature)?`,
  String.raw`appsettings(?:\.[^/\\]*)?|launchsettings|global`,
  String.raw`\.(?:babel|eslint|oxlint|oxfmt)rc|babel\.config|\.markdownlint|\.?cspell`,
  "api-extractor|deno|language-configuration|nx|pyrightconfig|rush|tsdoc|tslint|turbo|typedoc",
];
const HAS_COMMENTS = new RegExp(String.raw`(?:^|[/\\])(?:${WITH_COMMENTS.join("|")})\.json$`, "i");

const OTHER_KINDS: Record<string, string> = {
  "a CSV file": "csv tsv",
  "a JSON5 file": "json5",
  "a spreadsheet": "xls xlsx ods",
  "an XML file": "xml plist svg csproj",
  "an HTML file": "html htm",
  "an INI or properties file": "ini cfg properties env",
  "a Markdown file": "md",
  "a script": "js cjs mjs ts cts mts py sh",
  "an HCL file": "hcl tf",
  "a compressed file": "gz zip bz2 xz zst",
  "a binary file": "pdf png jpg jpeg parquet avro",
};

const extensionOf = (path: string): string | undefined => /\.([\w-]+)$/.exec(path)?.[1]?.toLowerCase();

export function formatOf(path: string): Format | undefined {
  // There may be many thousands of these.
  const format = path.endsWith(".json") ? "json" : EXTENSIONS.get(extensionOf(path));
  return format === "json" && HAS_COMMENTS.test(path) ? "jsonc" : format;
}

/** Such as .prettierrc, which its tool takes in several formats. */
export const isRcFile = (path: string): boolean => /(?:^|[/\\])\.[\w-]+$/.test(path);

/** For a configuration file whose name does not say. */
export function formatOfText(text: string): Format {
  const first = /^[ \t]*([^#\s].*)/m.exec(text)?.[1] ?? "";
  if (/^(?:\[\[?[ \t]*[A-Za-z_][\w."' -]*\]\]?[ \t]*(?:#.*)?$|[\w."'-]+[ \t]*=)/.test(first)) return "toml";
  return /^[{[/]/.test(first) ? "jsonc" : "yaml";
}

/** What the file is, if its name says that it is of a kind that the command does not read. */
export function otherKindOf(path: string): string | undefined {
  const extension = extensionOf(path) ?? "";
  return Object.keys(OTHER_KINDS).find((kind) => OTHER_KINDS[kind]?.split(" ").includes(extension));
}

/** The YAML tags of GitLab CI, Compose, MkDocs and CloudFormation, whose values only those tools can work out. */
export const KNOWN_TAGS: string[] = [
  "!reference",
  "!reset !override",
  "!ENV !relative !!python/*",
  "!And !Base64 !Cidr !Condition !Equals !FindInMap !ForEach !GetAtt !GetAZs !If !ImportValue !Join !Length !Not !Or",
  "!Ref !Select !Split !Sub !ToJsonString !Transform",
].flatMap((tags) => tags.split(" "));
