import type { Schemas } from "../api/client";
import { formatCount, formatNumber, formatPercent, formatPrecise } from "../ui";

export type Metric = Schemas["Metric"];
type Value = number | null | undefined;

interface Format {
  text: (value: Value) => string;
  /** For Plotly's axis and hover label. */
  axis: { tickformat: string; hoverformat: string };
}

function formatMoney(value: Value): string {
  const hasCents = value != null && Math.abs(value) >= 1 && Math.abs(value) < 1000;
  return hasCents ? formatNumber(value, 2) : formatPrecise(value);
}

const FORMATS: Record<Metric["format"], Format> = {
  share: { text: formatPercent, axis: { tickformat: "~%", hoverformat: ".1%" } },
  count: { text: formatCount, axis: { tickformat: "~s", hoverformat: ",d" } },
  decimal: {
    text: (value) => formatNumber(value, 2),
    axis: { tickformat: "", hoverformat: ".2f" },
  },
  significant: { text: formatPrecise, axis: { tickformat: "", hoverformat: ",.4~r" } },
  money: { text: formatMoney, axis: { tickformat: "", hoverformat: ",.4~r" } },
};

export function formatMetric(metric: Metric, value: Value): string {
  const text = FORMATS[metric.format].text(value);
  return metric.form && value != null ? metric.form.replace("{}", text) : text;
}

/** For a value with no title beside it: "4.20 steps". */
export function formatWithUnit(metric: Metric, value: Value): string {
  const text = formatMetric(metric, value);
  return metric.unit && !metric.form && value != null ? `${text} ${metric.unit}` : text;
}

export function metricAxis(metric: Metric) {
  const rangemode = metric.from_zero ? "tozero" : "normal";
  return { ...FORMATS[metric.format].axis, rangemode, fixedrange: true } as const;
}
