import { type ContractFinding, type ContractReport, checkContract, splitContract } from "json-gatehouse";
import { examples } from "../examples/contract.js";
import { count, percent, pretty, words } from "../text/format.js";
import { parseJson, valueAt } from "../text/json.js";
import { button, type Child, element, fill } from "../ui/dom.js";
import { Editor } from "../ui/editor.js";
import { badge, badgeRow, card, columns, figures, note, output, stack, verdict } from "../ui/panels.js";
import { buildFrom, problemList, refusal } from "../ui/problems.js";
import { announceEdit, type View } from "../view.js";

const code = `import { checkContract, splitContract } from "json-gatehouse";

const { valid, snr, hash, findings } = checkContract(contract);
const { orchestration, expression, material } = splitContract(contract);`;

/** One value of the contract, with each of its noisy parts marked and named. */
function markNoise(value: unknown, findings: ContractFinding[]): Child {
  const text = typeof value === "string" ? value : JSON.stringify(value ?? null);
  const spans = findings
    .map(({ span, ...finding }) => ({ ...finding, start: 0, end: text.length, ...span }))
    .sort((a, b) => a.start - b.start);
  const parts = spans.map(({ start, end, noise, severity }, index) => [
    text.slice(spans[index - 1]?.end ?? 0, start),
    element("mark", { class: severity }, text.slice(start, end), " ", element("span", { class: "kind" }, noise)),
  ]);
  return [parts, text.slice(spans.at(-1)?.end)];
}

function noisePassages(contract: unknown, { findings }: ContractReport): Child {
  const noisy = findings.filter(({ noise }) => noise).slice(0, 100);
  const passages = [...new Set(noisy.map(({ location }) => location))].map((pointer) => {
    const here = noisy.filter(({ location }) => location === pointer);
    const marked = markNoise(valueAt(contract, pointer), here);
    return element("li", { class: "passage" }, element("code", {}, pointer), element("p", {}, marked));
  });
  return passages.length > 0 && element("ul", { class: "rows" }, passages);
}

function summarise({ valid, findings, snr, hash, failureModes }: ContractReport): Child {
  const risks = failureModes.map((mode) => badge("warn", words(mode)));
  return [
    findings.length === 0
      ? verdict("good", "Clean", "No noise was found.")
      : verdict(valid ? "warn" : "bad", valid ? "Usable, with doubts" : "Refused", count(findings.length, "finding")),
    figures({
      Signal: [percent(snr, 0), element("progress", { value: snr, "aria-label": "Signal's share" })],
      Hash: hash && element("code", { title: hash }, `${hash.slice(0, 19)}…`),
    }),
    badgeRow("Failure modes", risks),
  ];
}

export function createView(): View<"contract"> {
  const contract = new Editor("Contract");
  const report = output("live");
  const findings = output();
  const layers = output();

  function showLayers(): Child {
    const split = buildFrom(contract.value, (text) => splitContract(text));
    if (split.problems) return note("Only a JSON object can be split.");
    const { orchestration, expression, material } = split.value;
    const keep = () => {
      contract.value = pretty(orchestration);
      announceEdit(contract.element);
    };
    const layer = (name: string, value: unknown) =>
      element("div", {}, element("h3", {}, name), element("pre", {}, pretty(value)));
    return [
      element(
        "div",
        { class: "layers" },
        layer("To reason from", orchestration),
        layer("To word the answer with", expression),
        material.length > 0 && layer("Raw material, for neither", material),
      ),
      note(button("Keep only the reasoning", keep)),
    ];
  }

  function refresh(): void {
    const checked = buildFrom(contract.value, (text) => checkContract(text));
    fill(layers, showLayers());
    if (checked.problems) {
      fill(report, refusal("The contract", checked.problems, contract));
      fill(findings, note("The contract could not be read."));
      return;
    }
    fill(report, summarise(checked.value), noisePassages(parseJson(contract.value), checked.value));
    fill(findings, problemList(checked.value.findings, contract) ?? note("None."));
  }

  return {
    element: stack(
      columns(card("Contract", contract.element), card("Signal and noise", report)),
      card("Findings", findings),
      card("Split into layers", layers),
    ),
    controls: { contract },
    examples,
    code,
    refresh,
  };
}
