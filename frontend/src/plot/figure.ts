import type { Data, Layout } from "plotly.js";
import { resolveColor, type Theme } from "../ui/theme";

export interface Figure {
  data: Data[];
  layout?: Partial<Layout>;
}

/** Plotly reads labels as HTML and `%{...}` as a template. Pass users' text through this. */
export function plotText(text: string): string {
  return text.replace(/[&<>%$]/g, (symbol) => `&#${symbol.charCodeAt(0)};`);
}

const axis = {
  gridcolor: "var(--border)",
  linecolor: "var(--border-strong)",
  zeroline: false,
  automargin: true,
  ticklabelstandoff: 4,
  title: { standoff: 8 },
};

const template = {
  layout: {
    font: {
      family: "Greek nu, Inter Variable, Helvetica, Arial, sans-serif",
      size: 12,
      color: "var(--muted)",
    },
    paper_bgcolor: "var(--surface)",
    plot_bgcolor: "var(--surface)",
    margin: { l: 48, r: 12, t: 8, b: 28 },
    xaxis: { ...axis, showgrid: false, showline: true, spikethickness: -2, spikedash: "solid" },
    yaxis: axis,
    legend: { orientation: "h", x: 0, y: 1, yanchor: "bottom" },
    // On a touch screen, a drag across a plot must scroll the page.
    dragmode: matchMedia("(pointer: coarse)").matches ? false : "zoom",
    hovermode: "x unified",
    hoverlabel: {
      bgcolor: "var(--surface)",
      bordercolor: "var(--border-strong)",
      font: { color: "var(--text)" },
    },
  },
};

function withColors<Value>(value: Value, theme: Theme): Value {
  if (typeof value === "string") {
    return (/^var\(--[\w-]+\)$/.test(value) ? resolveColor(value, theme) : value) as Value;
  }
  if (Array.isArray(value)) return value.map((item) => withColors(item, theme)) as Value;
  if (value === null || typeof value !== "object" || ArrayBuffer.isView(value)) return value;
  const entries = Object.entries(value).map(([key, item]) => [key, withColors(item, theme)]);
  return Object.fromEntries(entries);
}

/** A copy of the figure in the dashboard's style, which Plotly is free to write to. */
export function themed({ data, layout }: Figure, theme: Theme): Required<Figure> {
  const styled = { uirevision: "kept", ...layout, template } as Partial<Layout>;
  return withColors({ data, layout: styled }, theme);
}
