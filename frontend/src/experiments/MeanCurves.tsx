import "./curves.css";
import { ZoomOut } from "lucide-react";
import { type CSSProperties, useMemo } from "react";
import type { Schemas } from "../api/client";
import { Plot, useUrlZoom } from "../plot";
import { Answered, Button, Card, ErrorNotice, Help, useSetUrlState } from "../ui";
import { CurveOptions, MetricTabs } from "./CurveOptions";
import { MissingRuns } from "./MissingRuns";
import { meanFigure } from "./meanFigure";
import { Swatch } from "./Swatch";
import { useChart, useDrawn, useForgetRefused, type View } from "./view";

const HEIGHT = 340;
const PANEL_HEIGHT = 250;
const LONGEST_FULL_LEGEND = 16;

interface ChartProps {
  view: View;
  chart: Schemas["Chart"];
}

function Legend({ view, chart }: ChartProps) {
  const { drawn, toggle } = useDrawn(view);
  const isLong = chart.legend.length > LONGEST_FULL_LEGEND;
  const isOn = (names: string[]) =>
    names.length === 0 || names.some((name) => drawn.includes(name));
  const entries = chart.legend.filter(({ variants }) => !isLong || isOn(variants));
  return (
    <div className="variant-legend row">
      {entries.map(({ label, pen, variants }) => {
        const words = (
          <>
            <Swatch pen={pen} />
            <span className="truncate" title={label}>
              {label}
            </span>
          </>
        );
        return variants.length ? (
          <button
            key={`variant ${label}`}
            type="button"
            aria-pressed={isOn(variants)}
            onClick={() => toggle(variants)}
          >
            {words}
          </button>
        ) : (
          <span key={`metric ${label}`}>{words}</span>
        );
      })}
      {drawn.length < chart.variants && (isLong || view.curves.variant.length === 0) && (
        <p className="muted small">
          {drawn.length} of {chart.variants} variants. Tick others in the table.
        </p>
      )}
    </div>
  );
}

function Panel({ view: { zoom, log }, chart, panel }: ChartProps & { panel: Schemas["Panel"] }) {
  const figure = useMemo(() => meanFigure(chart, panel, zoom, log), [chart, panel, zoom, log]);
  const [, setZoom] = useUrlZoom();
  const { title, axis, curves } = panel;
  return (
    <figure className="mean-plot">
      {title && <figcaption>{title}</figcaption>}
      <Plot
        {...figure}
        label={`Mean ${axis.title}${title && ` on ${title}`}`}
        height={chart.panels.length > 1 ? PANEL_HEIGHT : HEIGHT}
        onZoom={setZoom}
      />
      {curves.every((curve) => curve.problems.length === 0) && (
        <p className="muted">
          {chart.active ? "Waiting for the first points…" : "These runs have no such curve."}
        </p>
      )}
    </figure>
  );
}

export function MeanCurves({ view }: { view: View }) {
  const answer = useChart(view);
  const { data: chart, stale } = answer;
  useForgetRefused(view);
  const setUrl = useSetUrlState();
  const [zoom, setZoom] = useUrlZoom();
  const { metric, singles } = view.curves;
  const helps = new Set(metric.map((name) => chart?.metrics[name]?.help));

  const aside = (
    <>
      <MetricTabs view={view} chart={chart} />
      <Help topic="these curves">
        {[...helps].map((help) => help && <p key={help}>{help}</p>)}
        <p>
          A line is the mean of the seeds that have got that far, and its band the 95% interval of
          that mean. A run that stopped at its target counts at its last value from then on.
          <span className="mouse-only"> Drag to zoom.</span>
        </p>
      </Help>
    </>
  );
  const actions = (
    <>
      {zoom && (
        <Button compact icon={ZoomOut} onClick={() => setZoom(null)}>
          Reset zoom
        </Button>
      )}
      {view.status && (
        <Button
          compact
          aria-pressed={singles}
          onClick={() => setUrl({ singles: singles ? null : "1" })}
        >
          Single seeds
        </Button>
      )}
      <CurveOptions view={view} chart={chart} />
    </>
  );
  const layout = { "--columns": chart?.columns ?? 1, minHeight: chart ? 0 : HEIGHT };
  return (
    <Card aside={aside} actions={actions} className="mean-curves">
      <MissingRuns view={view} />
      <div className="mean-panels" style={layout as CSSProperties} aria-busy={stale}>
        {!chart && <Answered answer={answer} />}
        {chart?.panels.map((panel, place) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a plot is kept, and redrawn in its place
          <Panel key={place} view={view} chart={chart} panel={panel} />
        ))}
      </div>
      {chart && <ErrorNotice error={answer.error} />}
      {chart && <Legend view={view} chart={chart} />}
    </Card>
  );
}
