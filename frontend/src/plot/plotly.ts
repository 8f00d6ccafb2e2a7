import type { Config, PlotRelayoutEvent } from "plotly.js";
import { type Figure, themed } from "./figure";

/** Plotly outweighs the rest of the page, so it is fetched only when wanted. */
export async function loadPlotly() {
  return (await import("plotly.js-cartesian-dist-min")).default;
}

let rehearsed = false;

/** Loads Plotly and draws once out of sight, since its first drawing is by far the slowest. */
export async function rehearsePlot() {
  if (rehearsed) return;
  rehearsed = true;
  const plotly = await loadPlotly();
  const { data, layout } = themed({ data: [{ x: [0, 1], y: [0, 1], mode: "lines" }] }, "light");
  const stage = document.body.appendChild(document.createElement("div"));
  stage.style.cssText = "position: fixed; top: 0; visibility: hidden";
  plotly.purge(await plotly.react(stage, data, { ...layout, width: 200, height: 100 }, config));
  stage.remove();
}

const config: Partial<Config> = { displayModeBar: false, showTips: false, doubleClick: "autosize" };

export interface Canvas {
  draw: (figure: Required<Figure>) => void;
  close: () => void;
}

/** Lets Plotly draw in `element`, one call at a time: it throws if purged or resized mid-draw. */
export function openCanvas(
  element: HTMLElement,
  onRelayout: (event: PlotRelayoutEvent) => void,
): Canvas {
  let queue: Promise<unknown> = Promise.resolve();
  let waiting: Required<Figure> | undefined;
  let drawnSize: string | undefined;
  const size = () => `${element.clientWidth}×${element.clientHeight}`;
  const enqueue = (task: (plotly: Awaited<ReturnType<typeof loadPlotly>>) => unknown) => {
    queue = queue.then(loadPlotly).then(task).catch(reportError);
  };

  const observer = new ResizeObserver(() =>
    enqueue((plotly) => {
      if (!drawnSize || drawnSize === size() || element.clientWidth === 0) return;
      drawnSize = size();
      return plotly.relayout(element, { autosize: true });
    }),
  );
  observer.observe(element);

  return {
    draw(figure) {
      waiting = figure;
      enqueue(async (plotly) => {
        if (!waiting) return;
        const { data, layout } = waiting;
        waiting = undefined;
        const first = !drawnSize;
        drawnSize ??= size();
        const plot = await plotly.react(element, data, layout, config);
        if (first) plot.on("plotly_relayout", onRelayout);
      });
    },
    close() {
      waiting = undefined;
      observer.disconnect();
      enqueue((plotly) => drawnSize && plotly.purge(element));
    },
  };
}
