import type { Schemas } from "../api/client";
import { formatCount, formatNumber, formatPercent, formatPrecise } from "../ui";

export type Metric = Schemas["Metric"];
type Value = number | null | undefined;

interface Format {
  text: (value: Value) => string;
  /** For Plotly's axis and hover label. */
  axis: { tickformat: string; hoverformat: string };
}

const FORMATS: Record<Metric["format"], Format> = {
  share: { text: formatPercent, axis: { tickformat: "~%", hoverformat: ".1%" } },
  count: { text: formatCount, axis: { tickformat: "~s", hoverformat: ",d" } },
  decimal: {
    text: (value) => formatNumber(value, 2),
    axis: { tickformat: "", hoverformat: ".2f" },
  },
  significant: { text: formatPrecise, axis: { tickformat: "", hoverformat: ",.4~g" } },
};

export function formatMetric(metric: Metric, value: Value): string {
  return FORMATS[metric.format].text(value);
}

/** For a value with no title beside it: "4.20 steps". */
export function formatWithUnit(metric: Metric, value: Value): string {
  const text = formatMetric(metric, value);
  return metric.unit && value != null ? `${text} ${metric.unit}` : text;
}

export function metricAxis(metric: Metric) {
  const rangemode = metric.from_zero ? "tozero" : "normal";
  return { ...FORMATS[metric.format].axis, rangemode, fixedrange: true } as const;
}
