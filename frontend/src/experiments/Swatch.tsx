import type { Schemas } from "../api/client";
import { colorOf } from "./meanFigure";

/** A piece of a variant's line. */
export function Swatch({ pen }: { pen: Schemas["Pen"] }) {
  return (
    <svg className="variant-swatch" width="18" height="4" aria-hidden="true">
      <path d="M0 2h18" stroke={colorOf(pen)} strokeWidth="3" strokeDasharray={pen.dashes.join()} />
    </svg>
  );
}
