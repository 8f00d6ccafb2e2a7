import { ChartArea, ImageDown, LoaderCircle, SlidersHorizontal, ZoomOut } from "lucide-react";
import { useMemo } from "react";
import { api, apiUrl, unwrap } from "../api/client";
import { ofRun, type Run } from "../api/runs";
import { useAnswer } from "../api/useAnswer";
import type { Metric } from "../metrics/formats";
import {
  Button,
  Card,
  ErrorNotice,
  Menu,
  MenuCheck,
  MenuDownload,
  toggled,
  useUrlState,
} from "../ui";
import { CurveChart } from "./CurveChart";
import { BASELINE_COLOR, type Curve, type View } from "./curveFigure";
import { useMoment } from "./HistorySlider";
import { KindsChart, useKindsUnit } from "./KindsChart";
import { NoPoints } from "./NoPoints";
import type { Columns } from "./stream";
import { useReadings } from "./useReadings";
import { rowsBetween, useZoom } from "./useZoom";
import { useLegend } from "./WithRun";

/** The metrics to draw, and how to add or remove one. */
export function useShownMetrics() {
  const { metrics, main_metrics: usual } = useLegend();
  const [text, setText] = useUrlState("curves", usual.join());
  const names = useMemo(() => {
    const known = Object.keys(metrics).filter((name) => text.split(",").includes(name));
    return known.length > 0 ? known : usual;
  }, [text, metrics, usual]);
  const toggle = (name: string) => {
    const next = toggled(names, name);
    if (next.length > 0) setText(next.join());
  };
  return [names, toggle] as const;
}

/** The curves that show Q-learning too. */
const RIVALLED = ["performance", "macroclassifiers"];

function useBaseline(run: Run) {
  const [choice, setChoice] = useUrlState("baseline", "off");
  const offered = run.environment.views.includes("baseline") && run.spec.preset !== "q_learning";
  const wanted = offered && choice === "on";
  const { data, error } = useAnswer({
    queryKey: ["baseline", run.id, run.problems],
    queryFn: () => unwrap(api.GET("/api/runs/{run_id}/baseline", ofRun(run.id))),
    enabled: wanted,
    placeholderData: undefined,
    staleTime: Number.POSITIVE_INFINITY,
  });
  const toggle = () => setChoice(wanted ? "off" : "on");
  return { offered, wanted, toggle, ...(wanted && { data, error }) };
}

interface CurvesProps {
  run: Run;
  columns: Columns;
  /** The first points are on their way, and drawing empty axes would only delay them. */
  waiting: boolean;
}

export function Curves({ run, columns, waiting }: CurvesProps) {
  const [names, toggleMetric] = useShownMetrics();
  const [scale, setScale] = useUrlState("scale", "linear");
  const { zoom, setZoom, shown, error } = useZoom(run, columns, names);
  const [at] = useMoment();
  const readingOf = useReadings(run, columns);
  const baseline = useBaseline(run);
  const kinds = useKindsUnit();
  const { metrics } = useLegend();
  const { optimum } = run.environment;

  const learner = run.spec.preset === "q_learning" ? "Q-learning" : "XCS";
  const logarithmic = scale === "log";
  const spacing = run.spec.record_every ?? 1;
  const start = Math.max(zoom?.[0] ?? 0, logarithmic ? spacing : 0);
  const end =
    zoom?.[1] ?? Math.max(columns.problems?.at(-1) ?? 0, Math.min(10 * spacing, run.problems));
  const view = useMemo(
    (): View => ({ range: [start, end], logarithmic, at }),
    [start, end, logarithmic, at],
  );

  const curves = useMemo(() => {
    const rival = baseline.data;
    return names.map((name, index) => {
      const curve: Curve = {
        name,
        learner,
        metric: metrics[name] as Metric,
        x: shown.problems,
        y: shown[name],
        isLast: !kinds.unit && index === names.length - 1,
      };
      if (name === "performance" && optimum !== null)
        curve.level = { label: "Optimum", value: optimum, color: "var(--muted)" };
      if (name === "performance" && rival) {
        const rows = rowsBetween(rival.metrics, start - spacing - 1, end + (zoom ? spacing : 0));
        curve.baseline = { x: rows.problems, y: rows.performance };
      }
      if (name === "macroclassifiers" && rival)
        curve.level = { label: "Q-table", value: rival.table_size, color: BASELINE_COLOR };
      return curve;
    });
  }, [
    names,
    learner,
    metrics,
    optimum,
    shown,
    baseline.data,
    start,
    end,
    spacing,
    zoom,
    kinds.unit,
  ]);

  const choices = Object.entries(metrics).filter(
    ([name, { optional }]) => !optional || name in run.latest || names.includes(name),
  );
  const figure = (metric: string, format: string) => {
    const query = { run: run.id, metric, start: zoom?.[0], end: zoom?.[1], log: logarithmic };
    const rival = baseline.data && RIVALLED.includes(metric) && { baseline: true };
    return apiUrl(`/api/experiments/overlay/figure.${format}`, { ...query, ...rival });
  };

  const actions = (
    <>
      {zoom && (
        <Button compact icon={ZoomOut} onClick={() => setZoom(null)}>
          Reset zoom
        </Button>
      )}
      {baseline.offered && (
        <Button
          compact
          aria-pressed={baseline.wanted}
          onClick={baseline.toggle}
          title="Compare with tabular Q-learning on the same task"
        >
          {baseline.wanted && !baseline.data && !baseline.error ? (
            <LoaderCircle className="spin" />
          ) : (
            <i className="curve-key" style={{ color: BASELINE_COLOR }} />
          )}
          Q-learning
        </Button>
      )}
      {kinds.offered && (
        <Button
          compact
          icon={ChartArea}
          aria-pressed={!!kinds.unit}
          onClick={() => kinds.setUnit(kinds.unit ? "off" : "rules")}
          title="Show what the population is made of"
        >
          Kinds
        </Button>
      )}
      <Menu compact iconOnly icon={SlidersHorizontal} label="Choose curves">
        {choices.map(([name, { title }]) => (
          <MenuCheck key={name} checked={names.includes(name)} onChange={() => toggleMetric(name)}>
            {title}
          </MenuCheck>
        ))}
        <hr />
        <MenuCheck checked={logarithmic} onChange={(on) => setScale(on ? "log" : "linear")}>
          Logarithmic problem axis
        </MenuCheck>
      </Menu>
      <Menu compact iconOnly icon={ImageDown} label="Save a curve">
        {curves.flatMap(({ name, metric }) =>
          ["svg", "png"].map((format) => (
            <MenuDownload key={name + format} href={figure(name, format)}>
              {metric.title} as {format.toUpperCase()}
            </MenuDownload>
          )),
        )}
      </Menu>
    </>
  );
  return (
    <Card title="Learning curves" className="curves" actions={actions} flush>
      <NoPoints spec={run.spec} />
      <ErrorNotice error={error ?? baseline.error} />
      {curves.map((curve) => (
        <CurveChart
          key={curve.name}
          curve={curve}
          view={waiting || (curve.x && !curve.y) ? undefined : view}
          reading={readingOf(curve.name)}
          onZoom={setZoom}
        />
      ))}
      {kinds.unit && <KindsChart run={run} view={view} onZoom={setZoom} />}
      <p className="curves-axis muted small">
        Problems explored<span className="mouse-only"> · drag across a curve to zoom</span>
      </p>
    </Card>
  );
}
