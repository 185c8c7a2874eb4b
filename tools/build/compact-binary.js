// Usage: compact-binary.js WASM_OPT BINARY. Rewrites a linked binary so that it gzips smaller.
// Only the numbering of functions and locals is changed here, in the text format; wasm-opt does the rest.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { findSection, SECTION } from "./wasm-format.js";

const FEATURES = ["simd", "bulk-memory", "sign-ext", "nontrapping-float-to-int"].map((name) => `--enable-${name}`);
// As at link time: the first kilobyte is the very end of the stack, and memory starts as zeros.
const ASSUMPTIONS = ["--low-memory-unused", "--zero-filled-memory"];
// Engines compile a function whole at its first call, so rare code must stay where [[gnu::noinline]] put it.
const KEEP_APART = "--one-caller-inline-max-function-size=60";
const PASSES = ["--flatten", "--ssa-nomerge", "--rereloop", "-Oz", "-Oz", "--dealign", "--reorder-functions"];
/** Above most functions' parameters, and the opcode `end`, so that gzip has a short code for it. */
const FRAME_POINTER = 11;
/** A call of one of the first functions takes a byte less. */
const SHORT_INDICES = 128;
/** The distance in bytes over which a repeat loses most of its worth, as gzip looks back only 32 kB. */
const REACH = 16_000;
const RUN_LENGTH = 5;

const [wasmOpt = "", path = ""] = process.argv.slice(2);

/** @param {string[]} args @param {string} [input] */
const run = (args, input) =>
  execFileSync(wasmOpt, [...FEATURES, "--quiet", ...args], { input, encoding: "utf8", maxBuffer: Infinity });

/** The levels make wasm-opt leave values on the stack as it writes. @param {string} text */
const assemble = (text) => run(["-", "--optimize-level=2", "--shrink-level=2", "-o", path], text);

/**
 * Gives the frame pointer the same number in every function, so that their code repeats more.
 * @param {string} text of a function
 */
function pinFramePointer(text) {
  const pointer = /\(local\.tee (\S+)\s+\(i32\.sub\s+\(global\.get /.exec(text)?.[1];
  const declaration = `  (local ${pointer} i32)\n`;
  const place = FRAME_POINTER - (text.split("(param ").length - 1);
  if (place < 0 || !text.includes(declaration)) return text;
  return text.replace(/(?: {2}\(local .*\n)+/, (declarations) => {
    const others = declarations.split(/^/m).filter((line) => line !== declaration);
    const [integers, rest] = [true, false].map((wanted) => others.filter((line) => line.endsWith("i32)\n") === wanted));
    const ahead = Array.from({ length: place }, (_, at) => integers?.shift() ?? `  (local $unused${at} i32)\n`);
    return [ahead, declaration, integers, rest].flat().join("");
  });
}

/** @typedef {{ index: number, size: number, runs: Set<string>, likeness: number }} Body */

/**
 * Picks, again and again, the function that shares the most runs of bytes with those just placed.
 * @param {Body[]} bodies
 * @param {number} leading how many at the front stay ahead of the rest
 */
function orderByLikeness(bodies, leading) {
  /** @type {Map<string, { bodies: Body[], lastSeen: number }>} */
  const runs = new Map();
  for (const body of bodies) {
    for (const run of body.runs) {
      if (!runs.has(run)) runs.set(run, { bodies: [], lastSeen: -Infinity });
      runs.get(run)?.bodies.push(body);
    }
  }
  const worth = (/** @type {Body} */ body) => body.likeness / (body.size + 200);
  /** @type {number[]} */
  const order = [];
  let position = 0;
  for (let left = bodies; left.length > 0; ) {
    const group = order.length < leading ? left.slice(0, leading - order.length) : left;
    const next = group.reduce((best, body) => (worth(body) > worth(best) ? body : best));
    left = left.filter((body) => body !== next);
    order.push(next.index);
    position += next.size;
    for (const body of left) body.likeness *= Math.exp(-next.size / REACH);
    for (const run of [...next.runs].flatMap((key) => runs.get(key) ?? [])) {
      const gain = (1 - Math.exp((run.lastSeen - position) / REACH)) / Math.sqrt(run.bodies.length);
      for (const body of run.bodies) body.likeness += gain;
      run.lastSeen = position;
    }
  }
  return order;
}

const text = run([...ASSUMPTIONS, KEEP_APART, path, ...PASSES, "--print"]);
const FUNCTION = /^ \(func .*?^ \)\n/gms;
const functions = (text.match(FUNCTION) ?? []).map(pinFramePointer);
/** @param {number[]} order */
const inOrder = (order) => text.replace(FUNCTION, () => String(functions[Number(order.shift())]));
assemble(inOrder([...functions.keys()]));

const binary = readFileSync(path);
const imported = WebAssembly.Module.imports(new WebAssembly.Module(binary)).filter(({ kind }) => kind === "function");
const code = findSection(binary, SECTION.code).content;
const bodies = Array.from({ length: code.number() }, (_, index) => {
  const bytes = Buffer.from(code.sized()).toString("latin1");
  const runs = new Set(Array.from(bytes.slice(RUN_LENGTH - 1), (_, at) => bytes.slice(at, at + RUN_LENGTH)));
  return { index, size: bytes.length, runs, likeness: 0 };
});
assemble(inOrder(orderByLikeness(bodies, SHORT_INDICES - imported.length)));
