import { type CartridgeDescriptor, checkDecisionGate, checkDescriptor, checkQualityTarget } from "json-gatehouse";
import { examples } from "../examples/descriptor.js";
import { parseJson } from "../text/json.js";
import { type Child, fill } from "../ui/dom.js";
import { Editor } from "../ui/editor.js";
import { card, columns, figures, output, stack, verdict } from "../ui/panels.js";
import { buildFrom, problemList, refusal } from "../ui/problems.js";
import type { View } from "../view.js";

const code = `import { checkDescriptor, checkQualityTarget } from "json-gatehouse";

const { valid, findings } = checkDescriptor(descriptor);
const { meetsTarget } = checkQualityTarget(descriptor, gateDefinition);`;

function summarise({ id, version, task, target, performance }: CartridgeDescriptor): Child {
  const latency = performance.latency_p95_ms;
  return figures({
    Cartridge: `${id} ${version}`,
    Task: task,
    "Runs on": target.hardware,
    "Latency, p95": latency !== undefined && `${latency} ms`,
  });
}

export function createView(): View<"descriptor" | "gate"> {
  const descriptor = new Editor("Descriptor");
  const gate = new Editor("Gate definition");
  const result = output("live");

  function judge(): Child {
    descriptor.underline([]);
    gate.underline([]);
    for (const [name, editor, check] of [
      ["The descriptor", descriptor, checkDescriptor],
      ["The gate definition", gate, checkDecisionGate],
    ] as const) {
      const report = buildFrom(editor.value, check);
      if (!report.value?.valid) return refusal(name, report.problems ?? report.value.findings, editor);
    }
    const { meetsTarget, findings } = checkQualityTarget(descriptor.value, gate.value);
    return [
      meetsTarget
        ? verdict("good", "Meets the gate's target", "The descriptor is sound, and its figures are good enough.")
        : verdict("bad", "Misses the gate's target", "The descriptor is sound, but does not show what the gate asks."),
      problemList(findings, descriptor),
      summarise(parseJson(descriptor.value)),
    ];
  }

  return {
    element: stack(
      columns(card("Descriptor", descriptor.element), card("Gate definition", gate.element)),
      card("Result", result),
    ),
    controls: { descriptor, gate },
    examples,
    code,
    refresh: () => fill(result, judge()),
  };
}
