import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after } from "node:test";
import { fileURLToPath } from "node:url";

const fromRoot = (path) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));
export const COMMAND = fromRoot("dist/cli/gatehouse.js");
export const example = (name) => readFileSync(fromRoot(`schemas/examples/${name}`), "utf8");

const scratch = mkdtempSync(join(tmpdir(), "gatehouse-cli-"));
after(() => rmSync(scratch, { recursive: true }));

/** Makes a folder with the files, and returns a function that runs the command in it. */
export function folder(files) {
  const cwd = mkdtempSync(join(scratch, "case-"));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    const isText = typeof content === "string" || Buffer.isBuffer(content);
    writeFileSync(join(cwd, name), isText ? content : JSON.stringify(content));
  }
  const run = (args, { input = "", env } = {}) =>
    spawnSync(process.execPath, [COMMAND, ...(Array.isArray(args) ? args : args.split(" "))], {
      cwd,
      input,
      encoding: "utf8",
      maxBuffer: 2 ** 28,
      env: { ...process.env, GITHUB_ACTIONS: undefined, ...env },
    });
  run.cwd = cwd;
  /** The problems as "file:line:column code". */
  run.problems = (args, options) =>
    JSON.parse(run(`${args} --json`, options).stdout).problems.map(
      ({ file, line, column, code }) => `${[file, line, column].filter(Boolean).join(":")} ${code}`,
    );
  return run;
}

export const PERSON = {
  type: "object",
  properties: { name: { type: "string" }, age: { type: "integer", minimum: 0 } },
  required: ["name"],
};

export function log(count) {
  const labels = ["refund", "bug", "question"];
  const record = (_, index) => {
    const isWrong = index % 10 === 0;
    const answer = {
      label: labels[(index + isWrong) % 3],
      confidence: isWrong ? 0.4 : 0.99,
      slots: { urgency: "low" },
    };
    return `${JSON.stringify({ truth: labels[index % 3], models: { small: answer } })}\n`;
  };
  return Array.from({ length: count }, record).join("");
}

export const GATE = { ...JSON.parse(example("ticket-triage.gate.json")), constraints: [] };
