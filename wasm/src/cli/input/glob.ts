import { isAbsolute, sep } from "node:path";
import { globSync } from "tinyglobby";

/** Letter case is ignored, so that "*.json" does not pass over DATA.JSON. */
export function filesMatching(pattern: string): string[] {
  return globSync(pattern.replaceAll(sep, "/"), {
    absolute: isAbsolute(pattern),
    caseSensitiveMatch: false,
    expandDirectories: false,
    ignore: pattern.includes("node_modules") ? [] : ["**/node_modules/**"],
  }).sort();
}
