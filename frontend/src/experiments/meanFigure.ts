import type { Data, Layout } from "plotly.js";
import type { Schemas } from "../api/client";
import { metricAxis } from "../metrics/formats";
import { type Figure, plotText, type Range } from "../plot";

/** With a format, every tick is written out, however large or small. */
export const LOG_AXIS: Layout["yaxis"] = { type: "log", tickformat: ",.6~r", nticks: 4 };

export function colorOf(pen: Schemas["Pen"]): string {
  return `var(--${pen.token})`;
}

function stroke(pen: Schemas["Pen"]) {
  const dash = (pen.dashes.map((length) => `${length}px`).join() || "solid") as "solid";
  return { line: { color: colorOf(pen), width: pen.width, dash }, opacity: pen.opacity };
}

function underlay({ pens, problems, low, high, singles }: Schemas["Curve"]): Data[] {
  const quiet = { mode: "lines", hoverinfo: "skip" } as const;
  const band: Data = {
    ...quiet,
    x: [...problems, ...problems.toReversed()],
    y: [...high, ...low.toReversed()],
    fill: "toself",
    fillcolor: colorOf(pens.band),
    ...stroke(pens.band),
  };
  // One trace with gaps draws much faster than one for each seed.
  const seeds: Data = {
    ...quiet,
    x: singles.flatMap((single) => [...single.problems, null]),
    y: singles.flatMap((single) => [...single.values, null]),
    ...stroke(pens.single),
  };
  return singles.length ? [band, seeds] : [band];
}

function meanLine({ label, pens, problems, mean, seeds }: Schemas["Curve"]): Data {
  return {
    x: problems,
    y: mean,
    customdata: seeds,
    mode: problems.length === 1 ? "markers" : "lines",
    ...stroke(pens.mean),
    hovertemplate: `<b>%{y}</b> ${plotText(label)} (n=%{customdata})<extra></extra>`,
  };
}

export function meanFigure(
  chart: Schemas["Chart"],
  { axis, curves, optimum }: Schemas["Panel"],
  zoom: Range | null,
  log: boolean,
): Figure {
  const first = Math.min(...curves.map((curve) => curve.problems[0] ?? Number.POSITIVE_INFINITY));
  const last = Math.max(1, ...curves.map((curve) => curve.problems.at(-1) ?? 0));
  const [start, end] = zoom ?? [0, last];
  const range = log ? [Math.max(start, Math.min(first, end / 2)), end] : [start, end];
  const traces = [...curves.flatMap(underlay), ...curves.map(meanLine)];
  if (optimum !== null) {
    traces.unshift({
      x: range,
      y: [optimum, optimum],
      mode: "lines",
      ...stroke(chart.optimum_pen),
      hoverinfo: "skip",
    });
  }
  const layout: Partial<Layout> = {
    uirevision: `${axis.label} ${zoom} ${log}`,
    showlegend: false,
    margin: { l: 64, r: 24, t: 8, b: 44 },
    xaxis: {
      title: { text: chart.problems_label },
      type: log ? "log" : "linear",
      range: log ? range.map(Math.log10) : range,
      exponentformat: "SI",
      hoverformat: ",d",
    },
    yaxis: {
      title: { text: plotText(axis.label) },
      ...metricAxis(axis),
      ...(axis.logarithmic ? LOG_AXIS : { type: "linear" }),
    },
  };
  return { data: traces, layout };
}
