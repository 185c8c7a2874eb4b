import { execFileSync } from "node:child_process";
import { compile } from "json-gatehouse/validate";
import { EXTREMES } from "../support/extremes.js";
import { duration, report } from "./harness.js";

function measure({ schema, value, code }) {
  const input = value();
  const text = JSON.stringify(input);
  const time = (check) => {
    const start = performance.now();
    if (check(compile(schema)).errors[0]?.code !== code) throw new Error("Wrong verdict");
    return duration((performance.now() - start) * 1e6);
  };
  return {
    Result: code ? `\`${code}\`` : "valid",
    "From text": time((validator) => validator.validateJson(text)),
    "From a value": time((validator) => validator.validate(input)),
    "Peak memory": `${Math.round((process.resourceUsage().maxRSS * 1024) / 1e6)} MB`,
  };
}

const [, script, chosen] = process.argv;
if (chosen) {
  console.log(JSON.stringify(measure(EXTREMES[chosen])));
} else {
  report("extremes", {
    title: "Extreme inputs",
    method:
      "Compiling and one `validate`, with no warm-up, in a new process for each row. The memory is the whole process's.",
    rows: Object.keys(EXTREMES).map((name) => ({
      Input: name,
      ...JSON.parse(execFileSync(process.execPath, [script, name])),
    })),
  });
}
