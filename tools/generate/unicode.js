// The Unicode properties of ECMA-262, and simple case folding. unicode-encoding.js describes the form.
import { caseFolding, edgesOf, exists, load, require, spellings } from "./unicode-data.js";
import { foldingRuns, propertyRecord, scriptRecord, varints } from "./unicode-encoding.js";

const valueAliases = require("unicode-property-value-aliases-ecmascript");
const categoryNames = spellings(valueAliases.get("General_Category"));
const scriptNames = spellings(valueAliases.get("Script"));
const binaryNames = spellings(await load("unicode-property-aliases-ecmascript"));
for (const name of ["Any", "ASCII", "Assigned"]) binaryNames.set(name, new Set([name]));

// The thirty categories that have no parts are those with an abbreviation such as Lu.
const basicCategories = [...categoryNames]
  .filter(([name, all]) => name !== "Unassigned" && [...all].some((alias) => /^[A-Z][a-z]$/.test(alias)))
  .map(([name]) => name);
/** @type {import("./unicode-encoding.js").CategoryRun[]} */
const runs = [];
for (const [category, name] of ["Unassigned", ...basicCategories].entries()) {
  const edges = await edgesOf(`General_Category/${name}`);
  for (let index = 0; index < edges.length; index += 2) {
    runs.push({ begin: edges[index] ?? 0, end: edges[index + 1] ?? 0, category });
  }
}
runs.sort((a, b) => a.begin - b.begin);

/** @type {number[]} */
const records = [];

/** @param {string} property */
const plainRecord = async (property) => propertyRecord(runs, await edgesOf(property));

/** @param {string} property */
async function recordOfScript(property) {
  if (property === "Script/Unknown") return plainRecord(property);
  return scriptRecord(runs, await edgesOf(property), await edgesOf(property.replace("/", "_Extensions/")));
}

/**
 * Adds a record for each name, and declares where they start and how they are spelt.
 * @param {string} kind
 * @param {string} folder
 * @param {Map<string, Set<string>>} names
 * @param {(property: string) => Promise<number[]>} recordOf
 */
async function section(kind, folder, names, recordOf) {
  const first = records.length;
  const known = [...names].filter(([name]) => exists(`${folder}/${name}`));
  records.push(...(await Promise.all(known.map(([name]) => recordOf(`${folder}/${name}`)))).flat());
  return `inline constexpr std::uint32_t first_${kind} = ${first};
inline constexpr std::string_view ${kind}_names = "${known.map(([, all]) => `${[...all].join(" ")}\\n`).join("")}";`;
}

const declarations = [
  await section("category", "General_Category", categoryNames, plainRecord),
  await section("binary", "Binary_Property", binaryNames, plainRecord),
  await section("script", "Script", scriptNames, recordOfScript),
];

const tables = {
  categories: runs.map((run) => run.category),
  category_lengths: varints(runs.map((run) => run.end - run.begin)),
  case_folding: foldingRuns([...(await caseFolding("C")), ...(await caseFolding("S"))]),
  records,
};

export default `
#include <cstdint>
#include <string_view>
namespace gatehouse::generated::unicode {
${declarations.join("\n")}
${Object.entries(tables)
  .map(([name, bytes]) => `inline constexpr std::uint8_t ${name}[] = {${bytes.join(",")}};`)
  .join("\n")}
}`;
