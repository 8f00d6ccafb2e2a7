import "./regions.css";
import type { ReactNode, SVGProps } from "react";
import type { Schemas } from "../api/client";

export type Axis = Pick<Schemas["Axis"], "name" | "ticks">;
type Box = Record<"left" | "right" | "bottom" | "top", number>;

export const percent = (share: number) => `${100 * share}%`;

/** In this order the smallest go on top, where a click can reach them. */
export function largestFirst<Rule extends Box>(rules: Rule[]): Rule[] {
  const area = ({ left, right, bottom, top }: Box) => (right - left) * (top - bottom);
  return rules.toSorted((one, other) => area(other) - area(one));
}

export function Rectangle({
  rule: { left, right, bottom, top },
  ...rest
}: { rule: Box } & SVGProps<SVGRectElement>) {
  const [width, height] = [percent(right - left), percent(top - bottom)];
  return <rect x={percent(left)} y={percent(1 - top)} width={width} height={height} {...rest} />;
}

function Ticks({ axis, side }: { axis: Axis; side: "left" | "bottom" }) {
  return (
    <div className="region-ticks num" data-side={side} aria-hidden>
      {axis.ticks
        .filter((_, index, all) => all.length <= 10 || index % 2 === 0)
        .map(({ at, label }) => (
          <span key={at} style={side === "left" ? { bottom: percent(at) } : { left: percent(at) }}>
            {label}
          </span>
        ))}
    </div>
  );
}

interface FrameProps {
  x: Axis;
  y: Axis;
  label: string;
  children: ReactNode;
}

/** Two axes and their grid, around SVG that is placed by percentages. */
export function Frame({ x, y, label, children }: FrameProps) {
  return (
    <div className="region-plot">
      <span className="region-axis up">{y.name}</span>
      <Ticks axis={y} side="left" />
      <svg role="img" aria-label={label}>
        {x.ticks.map(({ at }) => (
          <line key={at} x1={percent(at)} x2={percent(at)} y2="100%" />
        ))}
        {y.ticks.map(({ at }) => (
          <line key={at} y1={percent(1 - at)} y2={percent(1 - at)} x2="100%" />
        ))}
        {children}
      </svg>
      <Ticks axis={x} side="bottom" />
      <span className="region-axis across">{x.name}</span>
    </div>
  );
}
