// The library as its users get it: built by GCC, installed, and found through find_package.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";
import { build, configureGcc, libraryPrefixes } from "../tools/build/cmake.js";
import { gcc } from "../tools/setup/debian.js";
import { runTool } from "../tools/setup/toolchain.js";
import { blocksOf, filesOf } from "./support/examples.js";
import { execute, root, temporaryFolder } from "./support/project.js";

const prefix = temporaryFolder();
const cmake = (...args) => runTool("cmake", args, { stdio: "pipe" });

const example = filesOf(blocksOf(readFileSync(join(root, "docs/cpp.md"), "utf8")));

function buildAndRun(files) {
  const folder = temporaryFolder(files);
  const includes = libraryPrefixes()
    .split(";")
    .filter((library) => library !== "/usr")
    .map((library) => `-isystem ${library}/include`);
  cmake(
    ...["-S", folder, "-B", join(folder, "build"), "-G", "Ninja", `-DCMAKE_CXX_COMPILER=${gcc()}`],
    ...[`-DCMAKE_PREFIX_PATH=${prefix};${libraryPrefixes()}`, `-DCMAKE_CXX_FLAGS=-Wall -Werror ${includes.join(" ")}`],
  );
  cmake("--build", join(folder, "build"));
  return execute(join(folder, "build/example"), []);
}

before(() => {
  const folder = configureGcc();
  build(folder);
  cmake("--install", folder, "--prefix", prefix);
});

test("the example of docs/cpp.md builds on the installed library and prints what it shows", async () => {
  assert.equal(await buildAndRun(example), example.output);
});

test("every installed header compiles without the source tree", async () => {
  const headers = readdirSync(join(prefix, "include"), { recursive: true }).filter((file) => file.endsWith(".hpp"));
  assert.ok(headers.includes("gatehouse/route/router.hpp"));
  const main = `${headers.map((header) => `#include <${header}>\n`).join("")}int main() {}\n`;
  assert.equal(await buildAndRun({ ...example, "main.cpp": main }), "");
});
