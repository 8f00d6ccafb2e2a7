import type { Data } from "plotly.js";
import type { Schemas } from "../api/client";
import type { Figure } from "../plot";
import { curveLayout, type View } from "./curveFigure";

/** One kind of rule, with its count at each of the curve's problem counts. */
export interface Band extends Readonly<Schemas["Kind"]> {
  name: string;
  counts: number[];
}

/** The top of the axis, which a zoom lowers to the points that shape what is in view. */
function ceiling(problems: number[], bands: Band[], { range: [start, end] }: View) {
  const totals = problems.map((_, point) =>
    (problems[point + 1] ?? end) > start && (problems[point - 1] ?? start) < end
      ? bands.reduce((sum, band) => sum + (band.counts[point] ?? 0), 0)
      : 0,
  );
  return 1.05 * Math.max(1, ...totals);
}

export function kindFigure(problems: number[], bands: Band[], view: View): Figure {
  const data = bands.map(
    ({ title, token, counts }): Data => ({
      name: title,
      x: problems,
      y: counts,
      mode: "lines",
      stackgroup: "kinds",
      fillcolor: `var(--${token})`,
      line: { color: `var(--${token})`, width: 0 },
    }),
  );
  const yaxis = {
    range: [0, ceiling(problems, bands, view)],
    fixedrange: true,
    exponentformat: "SI" as const,
  };
  return { data, layout: curveLayout(view, yaxis, true) };
}

/** The band at a place given in shares of the plot's width and height, and the nearest point. */
export function bandAt(problems: number[], bands: Band[], view: View, across: number, up: number) {
  const [start, end] = view.range;
  const x = view.logarithmic ? start * (end / start) ** across : start + across * (end - start);
  const next = problems.findIndex((count) => count >= x);
  if (next < 1 || up < 0) return undefined;
  const [before = 0, after = 0] = problems.slice(next - 1);
  const share = (x - before) / (after - before);
  let left = up * ceiling(problems, bands, view);
  const band = bands.find(({ counts }) => {
    const [from = 0, to = 0] = counts.slice(next - 1);
    left -= from + share * (to - from);
    return left < 0;
  });
  return band && { band, at: share < 0.5 ? before : after };
}
