import { useMemo } from "react";
import { formatMetric } from "../metrics/formats";
import { Plot, type Range } from "../plot";
import { formatCount, Help } from "../ui";
import { type Curve, curveFigure, type View } from "./curveFigure";
import type { Reading } from "./useReadings";

interface CurveChartProps {
  curve: Curve;
  view: View | undefined;
  reading: Reading;
  onZoom: (range: Range | null) => void;
}

export function CurveChart({ curve, view, reading, onZoom }: CurveChartProps) {
  const { metric, level } = curve;
  const figure = useMemo(() => view && curveFigure(curve, view), [curve, view]);
  return (
    <figure className="curve" data-metric={curve.name}>
      <figcaption>
        <h3>{metric.title}</h3>
        <span className="muted truncate">{metric.gist}</span>
        {metric.help && <Help topic={metric.title}>{metric.help}</Help>}
        <span className="push" />
        {level && (
          <span className="curve-level muted small">
            <i className="curve-key dashed" style={{ color: level.color }} /> {level.label}{" "}
            {formatMetric(metric, level.value)}
          </span>
        )}
        <p className="curve-reading num">
          {reading.from !== undefined && (
            <span className="muted small" title="The last point before the moment on show">
              at {formatCount(reading.from)}
            </span>
          )}
          <strong>{formatMetric(metric, reading.value)}</strong>
        </p>
      </figcaption>
      {figure && (
        <Plot
          {...figure}
          label={`${metric.title} over explore problems`}
          height="100%"
          onZoom={onZoom}
        />
      )}
    </figure>
  );
}
