import { useMemo } from "react";
import { Plot, type Range } from "../plot";
import { Help } from "../ui";
import { type Curve, curveFigure, type View } from "./curveFigure";

interface CurveChartProps {
  curve: Curve;
  view: View | undefined;
  value: number | undefined;
  onZoom: (range: Range | null) => void;
}

export function CurveChart({ curve, view, value, onZoom }: CurveChartProps) {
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
            {metric.format(level.value)}
          </span>
        )}
        <strong className="num">{metric.format(value)}</strong>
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
