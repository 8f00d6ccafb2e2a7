import type { Data, Layout, LayoutAxis } from "plotly.js";
import { type Metric, metricAxis } from "../metrics/formats";
import type { Figure, Range } from "../plot";

type Values = number[] | undefined;

export interface Curve {
  name: string;
  /** Who learns: XCS, unless the run itself is Q-learning. */
  learner: string;
  metric: Metric;
  x: Values;
  y: Values;
  /** A level to compare with, such as the optimum. */
  level?: { label: string; value: number; color: string };
  /** The curves share one x axis, whose numbers stand under the last. */
  isLast: boolean;
  baseline?: { x: Values; y: Values };
}

export interface View {
  range: Range;
  logarithmic: boolean;
  /** The earlier moment that the other views show. */
  at?: number;
}

// 20 and 50, not 2 and 5. The option is newer than Plotly's published types.
const WHOLE_LOG_LABELS = { minorloglabels: "complete" };

const NARROW = matchMedia("(width < 560px)");

/** In pixels, around the last curve. */
export const MARGIN = { l: 52, r: 24, t: 6, b: 26 };

export const BASELINE_COLOR = "var(--series-2)";

export function curveFigure(
  { learner, metric, x = [], y = [], level, baseline, isLast }: Curve,
  view: View,
): Figure {
  const data: Data[] = [];
  if (baseline) {
    data.push({
      name: "Q-learning",
      ...baseline,
      mode: "lines",
      line: { color: BASELINE_COLOR, width: 1.25 },
    });
  }
  if (level) {
    // A trace, unlike a shape, makes the axis reach the level.
    data.push({
      name: level.label,
      x: view.range,
      y: [level.value, level.value],
      mode: "lines",
      line: { color: level.color, width: 1, dash: "4px,4px" as "dash" },
      hoverinfo: "skip",
    });
  }
  const mode = x.length === 1 ? "markers" : "lines";
  data.push({ name: learner, x, y, mode, line: { color: "var(--accent)", width: 1.75 } });
  return {
    data,
    layout: curveLayout(view, { visible: x.length > 0, ...metricAxis(metric) }, isLast),
  };
}

/** The frame that lets the curves share one x axis. */
export function curveLayout(
  view: View,
  yaxis: Partial<LayoutAxis>,
  isLast: boolean,
): Partial<Layout> {
  const moment = { x0: view.at, x1: view.at, yref: "paper", y0: 0, y1: 1 } as const;
  return {
    uirevision: `${view.range} ${view.logarithmic}`,
    showlegend: false,
    margin: { ...MARGIN, b: isLast ? MARGIN.b : 10 },
    xaxis: {
      type: view.logarithmic ? "log" : "linear",
      range: view.logarithmic ? view.range.map(Math.log10) : view.range,
      exponentformat: "SI",
      ...WHOLE_LOG_LABELS,
      nticks: NARROW.matches ? 4 : 9,
      tickangle: 0,
      ticks: "outside",
      ticklen: 3,
      tickcolor: "var(--border-strong)",
      showticklabels: isLast,
      separatethousands: true,
      hoverformat: ",d",
      automargin: false,
    },
    yaxis: { ...yaxis, nticks: 4, automargin: false },
    shapes:
      view.at === undefined
        ? []
        : [{ type: "line", ...moment, line: { color: "var(--text)", width: 1 } }],
  };
}
