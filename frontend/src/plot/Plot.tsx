import type { Config, PlotlyHTMLElement, PlotRelayoutEvent } from "plotly.js";
import { useEffect, useEffectEvent, useRef, useState } from "react";
import { useTheme } from "../ui";
import { type Figure, themed } from "./figure";
import { loadPlotly } from "./plotly";

export type Range = [number, number];

interface PlotProps extends Figure {
  /** What the plot shows, for those who cannot see it. */
  label: string;
  height: number | string;
  /** The x range after a drag, or null after the double click that resets it. */
  onZoom?: (range: Range | null) => void;
}

const config: Partial<Config> = { displayModeBar: false, showTips: false, doubleClick: "autosize" };

/** Colours in `data` and `layout` may be tokens, such as `var(--accent)`. Zoom survives updates. */
export function Plot({ data, layout, label, height, onZoom }: PlotProps) {
  const element = useRef<HTMLDivElement>(null);
  const [plotly, setPlotly] = useState<Awaited<ReturnType<typeof loadPlotly>>>();
  const [dragging, setDragging] = useState(false);
  const theme = useTheme();

  const reportZoom = useEffectEvent((event: PlotRelayoutEvent) => {
    for (const [key, value] of Object.entries(event)) {
      if (/^xaxis\d*\.autorange$/.test(key)) return onZoom?.(null);
      if (/^xaxis\d*\.range\[0]$/.test(key)) {
        const end = event[key.replace("[0]", "[1]") as "xaxis.range[1]"];
        if (end !== undefined) return onZoom?.([Number(value), Number(end)]);
      }
    }
  });

  useEffect(() => {
    loadPlotly().then(setPlotly);
  }, []);

  useEffect(() => {
    const target = element.current;
    if (!plotly || !target) return;
    plotly.newPlot(target, [], themed({ data: [] }, "light").layout, config);
    (target as unknown as PlotlyHTMLElement).on("plotly_relayout", reportZoom);
    const observer = new ResizeObserver(() => {
      if (target.offsetWidth > 0) plotly.relayout(target, { autosize: true });
    });
    observer.observe(target);
    return () => {
      observer.disconnect();
      plotly.purge(target);
    };
  }, [plotly]);

  useEffect(() => {
    // New data would move the axes under a zoom box that is being drawn.
    if (!plotly || !element.current || dragging) return;
    const figure = themed({ data, layout }, theme);
    plotly.react(element.current, figure.data, figure.layout, config);
  }, [plotly, data, layout, theme, dragging]);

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
