// The two charts of an evaluation. Each model is a series, in the colour of its place among the tiers.
import type { Evaluation } from "json-gatehouse";
import { percent } from "../text/format.js";
import { type Child, element, shape } from "./dom.js";

const [WIDTH, HEIGHT] = [340, 270];
const PLOT = { left: 58, right: WIDTH - 20, top: 14, bottom: HEIGHT - 46 };
const TICKS = [0, 0.2, 0.4, 0.6, 0.8, 1];
const COLOURS = 4;

type Point = [x: number, y: number];

interface Chart {
  description: string;
  xLabel: string;
  yLabel: string;
  /** Both axes are shares from 0; the horizontal one ends at 1. */
  yMost: number;
  guide: { name: string; points: Point[] };
  series: { name: string; points: Point[]; dots?: string[] }[];
}

function draw({ description, xLabel, yLabel, yMost, guide, series }: Chart): Child {
  const x = (share: number) => PLOT.left + share * (PLOT.right - PLOT.left);
  const y = (share: number) => PLOT.bottom - (share / yMost) * (PLOT.bottom - PLOT.top);
  const line = (points: Point[], kind: string) =>
    shape("polyline", { class: kind, points: points.map(([across, up]) => `${x(across)},${y(up)}`).join(" ") });
  const axes = TICKS.map((tick) => [
    shape("line", { class: "grid", x1: PLOT.left, x2: PLOT.right, y1: y(tick * yMost), y2: y(tick * yMost) }),
    shape("text", { class: "end", x: PLOT.left - 8, y: y(tick * yMost) + 4 }, percent(tick * yMost, 0)),
    shape("text", { x: x(tick), y: PLOT.bottom + 18 }, percent(tick, 0)),
  ]);
  const curves = series.map(({ points, dots }, index) =>
    shape(
      "g",
      { class: `series-${index % COLOURS}` },
      line(points, "curve"),
      dots &&
        points.map(([across, up], at) =>
          shape("circle", { cx: x(across), cy: y(up), r: 4 }, shape("title", {}, dots[at])),
        ),
    ),
  );
  return [
    shape(
      "svg",
      { class: "chart", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": description },
      axes,
      shape("text", { x: x(0.5), y: HEIGHT - 6 }, xLabel),
      shape("text", { transform: `translate(13 ${y(yMost / 2)}) rotate(-90)` }, yLabel),
      line(guide.points, "guide"),
      curves,
    ),
    element(
      "p",
      { class: "legend" },
      series.map(({ name }, index) => element("span", { class: `series-${index % COLOURS}` }, name)),
      element("span", { class: "guide" }, guide.name),
    ),
  ];
}

const level = (y: number): Point[] => [0, 1].map((x) => [x, y]);

export function reliabilityDiagram(evaluations: Evaluation[]): Child {
  return draw({
    description: `Calibration error: ${evaluations.map(({ model, ece }) => `${model} ${percent(ece)}`).join(", ")}`,
    xLabel: "Confidence that the model reports",
    yLabel: "How often it is right",
    yMost: 1,
    guide: { name: "ideal", points: [0, 1].map((share) => [share, share]) },
    series: evaluations.map(({ model, reliability }) => {
      const bins = reliability.filter(({ count }) => count > 0);
      return {
        name: model,
        points: bins.map(({ meanConfidence, accuracy }) => [meanConfidence ?? 0, accuracy ?? 0]),
        dots: bins.map(({ count, accuracy }) => `${percent(accuracy)} of ${count} answers are right`),
      };
    }),
  });
}

export function riskCoverageCurve(evaluations: Evaluation[]): Child {
  const allowed = evaluations[0]?.coverageAtRisk.risk ?? 0;
  const worst = Math.max(allowed, ...evaluations.flatMap(({ riskCoverage }) => riskCoverage.map(({ risk }) => risk)));
  const reach = evaluations.map(({ model, coverageAtRisk }) => `${model} ${percent(coverageAtRisk.coverage)}`);
  return draw({
    description: `Coverage within the allowed risk: ${reach.join(", ")}`,
    xLabel: "Coverage: answers accepted, surest first",
    yLabel: "Risk: wrong among them",
    // A multiple of 5% gives each tick a whole number.
    yMost: Math.max(1, Math.ceil(worst * 20)) / 20,
    guide: { name: `allowed risk, ${percent(allowed)}`, points: level(allowed) },
    series: evaluations.map(({ model, riskCoverage }) => ({
      name: model,
      points: riskCoverage.map(({ coverage, risk }) => [coverage, risk]),
    })),
  });
}
