// Usage: write-header.js GENERATOR HEADER. An unchanged header is left alone, so nothing is compiled again.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { pathToFileURL } from "node:url";

const [generator = "", header = ""] = process.argv.slice(2);
const text = `// Generated at build time; see tools/generate.\n#pragma once\n${(await import(pathToFileURL(generator).href)).default}\n`;
mkdirSync(dirname(header), { recursive: true });
if (!existsSync(header) || readFileSync(header, "utf8") !== text) writeFileSync(header, text);
