import type { PlotRelayoutEvent } from "plotly.js";
import { useEffect, useEffectEvent, useRef, useState } from "react";
import { useTheme } from "../ui";
import { type Figure, themed } from "./figure";
import { type Canvas, openCanvas } from "./plotly";

export type Range = [number, number];

interface PlotProps extends Figure {
  /** What the plot shows, for those who cannot see it. */
  label: string;
  height: number | string;
  /** The x range after a drag, or null after the double click that resets it. */
  onZoom?: (range: Range | null) => void;
}

/** Colours in `data` and `layout` may be tokens, such as `var(--accent)`. Zoom survives updates. */
export function Plot({ data, layout, label, height, onZoom }: PlotProps) {
  const element = useRef<HTMLDivElement>(null);
  const canvas = useRef<Canvas>(null);
  const [dragging, setDragging] = useState(false);
  const theme = useTheme();

  const reportZoom = useEffectEvent((event: PlotRelayoutEvent) => {
    // On a logarithmic axis, Plotly reports exponents.
    const unscaled = (edge: unknown) =>
      layout?.xaxis?.type === "log" ? 10 ** Number(edge) : Number(edge);
    for (const [key, value] of Object.entries(event)) {
      if (/^xaxis\d*\.autorange$/.test(key)) return onZoom?.(null);
      if (/^xaxis\d*\.range\[0]$/.test(key)) {
        const end = event[key.replace("[0]", "[1]") as "xaxis.range[1]"];
        if (end !== undefined) return onZoom?.([unscaled(value), unscaled(end)]);
      }
    }
  });

  useEffect(() => {
    canvas.current = openCanvas(element.current as HTMLElement, reportZoom);
    return canvas.current.close;
  }, []);

  useEffect(() => {
    // New data would move the axes under a zoom box that is being drawn.
    if (!dragging) canvas.current?.draw(themed({ data, layout }, theme));
  }, [data, layout, theme, dragging]);

  const holdStill = () => {
    setDragging(true);
    const released = new AbortController();
    const release = () => {
      released.abort();
      // After Plotly has dealt with the same release.
      setTimeout(() => setDragging(false));
    };
    for (const type of ["pointerup", "pointercancel"]) {
      addEventListener(type, release, { signal: released.signal });
    }
  };

  return (
    <div ref={element} role="img" aria-label={label} style={{ height }} onPointerDown={holdStill} />
  );
}
