import type { CSSProperties } from "react";
import { seriesColor } from "../ui";

/** There are no more colours than this, and a shared one would mislead. */
const MOST_COLOURED = 8;

export function ClassName({ name, classes }: { name: string; classes: string[] }) {
  const tint = classes.length > MOST_COLOURED ? "var(--muted)" : seriesColor(classes.indexOf(name));
  return (
    <span className="class-name" style={{ "--tint": tint } as CSSProperties}>
      {name}
    </span>
  );
}
