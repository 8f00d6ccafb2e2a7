import { lineStyle } from "./meanFigure";

/** A piece of the nth variant's line. */
export function Swatch({ index }: { index: number }) {
  const { color, dash } = lineStyle(index);
  return (
    <svg className="variant-swatch" width="18" height="4" aria-hidden="true">
      <path
        d="M0 2h18"
        stroke={color}
        strokeWidth="3"
        strokeDasharray={dash === "solid" ? undefined : dash}
      />
    </svg>
  );
}
