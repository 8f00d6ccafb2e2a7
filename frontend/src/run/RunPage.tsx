import { memo, useDeferredValue, useEffect } from "react";
import { Link, useParams } from "react-router";
import { ApiError } from "../api/client";
import type { Run } from "../api/runs";
import { ErrorBoundary } from "../app/ErrorBoundary";
import { EnvironmentView } from "../inspector/EnvironmentView";
import { loadPlotly } from "../plot/plotly";
import { PopulationPanel } from "../population/PopulationPanel";
import {
  Badge,
  Empty,
  ErrorNotice,
  formatCount,
  LinkButton,
  Loading,
  Notice,
  Page,
  StatusBadge,
} from "../ui";
import { Controls } from "./Controls";
import { Curves, useShownMetrics } from "./Curves";
import { RunActions } from "./RunActions";
import { useLiveRun, useStoredRun } from "./useLiveRun";
import { useThrottled } from "./useThrottled";

// Only the curves and the controls need every update. The rest is costly to draw.
const SLOW_VIEWS_MS = 500;
const Actions = memo(RunActions);
const Environment = memo(EnvironmentView);
const Population = memo(PopulationPanel);

const missing = (
  <Empty title="There is no such run">
    <p>It may have been deleted.</p>
    <LinkButton to="/">Go to the runs</LinkButton>
  </Empty>
);

function Origin({ run }: { run: Run }) {
  const { environment, parent, spec } = run;
  return (
    <span className="muted">
      {!run.name.includes(environment.title) && `${environment.title} · `}N ={" "}
      {formatCount(spec.params?.population_size)} · seed {run.seed}
      {parent && (
        <>
          {" · "}
          <Link to={`/runs/${parent.id}?at=${parent.problems}`}>
            forked at {formatCount(parent.problems)}
          </Link>
        </>
      )}
      {run.group_id && (
        <>
          {" · "}
          <Link to={`/experiments/${run.group_id}`}>part of an experiment</Link>
        </>
      )}
    </span>
  );
}

function LiveRun({ stored }: { stored: Run }) {
  const [metrics] = useShownMetrics();
  const { run, curves, connection } = useLiveRun(stored, metrics);
  const slowRun = useThrottled(run, SLOW_VIEWS_MS);
  // They also wait their turn when the page opens, so that the curves come first.
  const opened = useDeferredValue(connection !== "opening");
  if (connection === "gone") return missing;
  const aside = (
    <>
      {connection === "lost" ? (
        <Badge tone="bad">reconnecting</Badge>
      ) : (
        <StatusBadge status={run.status} />
      )}
      <Origin run={run} />
    </>
  );
  return (
    <Page wide title={run.name} aside={aside} lead={run.notes} actions={<Actions run={slowRun} />}>
      {run.message && (
        <Notice tone={run.status === "failed" ? "bad" : "warn"}>{run.message}</Notice>
      )}
      <Controls run={run} />
      <div className="run-views">
        <Curves run={run} columns={curves} waiting={connection === "opening"} />
        <ErrorBoundary>
          {opened ? <Environment run={slowRun} /> : <div className="card" />}
        </ErrorBoundary>
      </div>
      <ErrorBoundary>{opened && <Population run={slowRun} />}</ErrorBoundary>
    </Page>
  );
}

export default function RunPage() {
  useEffect(() => void loadPlotly(), []);
  const { data, error } = useStoredRun(useParams().id ?? "");
  if (data) return <LiveRun stored={data} />;
  if (error instanceof ApiError && error.status === 404) return missing;
  return error ? <ErrorNotice error={error} /> : <Loading />;
}
