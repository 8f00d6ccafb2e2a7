import type { Data } from "plotly.js";
import { useMemo } from "react";
import type { Schemas } from "../api/client";
import { LOG_AXIS } from "../experiments/meanFigure";
import { type Figure, Plot, plotText } from "../plot";
import { Card } from "../ui";

const LINES = [{ color: "var(--accent)" }, { color: "var(--muted)", dash: "dash" }] as const;

function fitFigure({ sizes, lines }: Schemas["Fit"]): Figure {
  const x = sizes.map((size) => size.rules);
  const laws = lines.map(
    ({ name, problems }, index): Data => ({
      name,
      x,
      y: problems,
      mode: "lines",
      line: { ...LINES[index], width: 1.5 },
    }),
  );
  const medians: Data = {
    name: "Median over seeds",
    x,
    y: sizes.map((size) => size.problems.value),
    mode: "markers",
    marker: { color: "var(--accent)", size: 9 },
  };
  return {
    data: [...laws, medians],
    layout: {
      margin: { l: 64, r: 24, t: 32, b: 56 },
      xaxis: {
        title: { text: "g, the size of the optimal population" },
        type: "log",
        fixedrange: true,
        tickvals: x,
        ticktext: sizes.map((size) => `${size.rules}<br>${plotText(size.name)}`),
      },
      yaxis: {
        title: { text: "Explore problems to solve" },
        ...LOG_AXIS,
        fixedrange: true,
        hoverformat: ",d",
      },
    },
  };
}

export function FitPlot({ fit }: { fit: Schemas["Fit"] }) {
  const figure = useMemo(() => fitFigure(fit), [fit]);
  return (
    <Card title="The fitted law">
      <Plot {...figure} label="Problems needed against the size of the task" height={340} />
    </Card>
  );
}
