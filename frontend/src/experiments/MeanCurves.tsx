import "./experiments.css";
import { SlidersHorizontal, ZoomOut } from "lucide-react";
import { useMemo } from "react";
import { choiceLabel } from "../form/schema";
import { Plot, useUrlZoom } from "../plot";
import {
  Answered,
  Button,
  Card,
  ErrorNotice,
  Help,
  Menu,
  MenuCheck,
  Tabs,
  useSetUrlState,
} from "../ui";
import { MissingRuns } from "./MissingRuns";
import { meanFigure } from "./meanFigure";
import { Swatch } from "./Swatch";
import { useCurves, useDrawn, useForgetLostNames, useResults, type View } from "./view";

const HEIGHT = 340;
const LONGEST_FULL_LEGEND = 16;

function Legend({ view }: { view: View }) {
  const rows = useResults(view).data?.table.lines ?? [];
  const { drawn, toggle } = useDrawn(view);
  const listed = (name: string) => rows.length <= LONGEST_FULL_LEGEND || drawn.includes(name);
  return (
    <div className="variant-legend row">
      {rows.map(
        ({ name, pen }) =>
          listed(name) && (
            <button
              key={name}
              type="button"
              aria-pressed={drawn.includes(name)}
              onClick={() => toggle(name)}
            >
              <Swatch pen={pen} />
              <span className="truncate">{name}</span>
            </button>
          ),
      )}
      {rows.length > LONGEST_FULL_LEGEND && (
        <span className="muted small">
          {drawn.length} of {rows.length} variants. Tick others in the table.
        </span>
      )}
    </div>
  );
}

export function MeanCurves({ view }: { view: View }) {
  const answer = useCurves(view);
  const { data, stale } = answer;
  useForgetLostNames(view);
  const setUrl = useSetUrlState();
  const { zoom, log } = view;
  const { metric, singles } = view.curves;
  const figure = useMemo(() => data && meanFigure(data, zoom, log), [data, zoom, log]);
  const { metrics = {}, main_metrics: main = [] } = data ?? {};
  const titleOf = (name: string) => metrics[name]?.title ?? choiceLabel(name);
  // Until there is an answer, and after a refusal, the first tab is the way to a curve that exists.
  const tabs = [...new Set(["performance", ...main, metric])];
  const others = Object.keys(metrics).filter((name) => !main.includes(name));
  const [, setZoom] = useUrlZoom();

  const aside = (
    <>
      <Tabs
        label="Curve"
        value={metric}
        onChange={(name) => setUrl({ metric: name })}
        options={tabs.map((value) => ({ value, label: titleOf(value) }))}
      />
      <Help topic="these curves">
        {metrics[metric]?.help && <p>{metrics[metric].help}</p>}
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
      <Menu iconOnly compact icon={SlidersHorizontal} label="Curve options">
        <MenuCheck checked={log} onChange={(on) => setUrl({ log: on ? "1" : null })}>
          Logarithmic problems
        </MenuCheck>
        <hr />
        {others.map((name) => (
          <MenuCheck
            key={name}
            checked={name === metric}
            onChange={(on) => setUrl({ metric: on ? name : null })}
          >
            {titleOf(name)}
          </MenuCheck>
        ))}
      </Menu>
    </>
  );
  const empty = data?.curves.every((curve) => curve.problems.length === 0);
  return (
    <Card aside={aside} actions={actions} className="mean-curves">
      <MissingRuns view={view} />
      <div className="mean-plot" style={{ height: HEIGHT }} aria-busy={stale}>
        {!data && <Answered answer={answer} />}
        {figure && (
          <Plot {...figure} label={`Mean ${titleOf(metric)}`} height={HEIGHT} onZoom={setZoom} />
        )}
        {empty && (
          <p className="muted">
            {data?.active ? "Waiting for the first points…" : "These runs have no such curve."}
          </p>
        )}
      </div>
      {data && <ErrorNotice error={answer.error} />}
      <Legend view={view} />
    </Card>
  );
}
