import { memo, useDeferredValue, useEffect } from "react";
import type { Run } from "../api/runs";
import { ErrorBoundary } from "../app/ErrorBoundary";
import { EnvironmentView } from "../inspector/EnvironmentView";
import { formatWithUnit } from "../metrics/formats";
import { loadPlotly } from "../plot/plotly";
import { PopulationPanel } from "../population/PopulationPanel";
import { RuleListPanel } from "../tables/list/RuleListPanel";
import { Badge, Loading, Notes, Notice, Page, StatusBadge } from "../ui";
import { Controls } from "./Controls";
import { Curves, useShownMetrics } from "./Curves";
import { Origin } from "./Origin";
import { RunActions } from "./RunActions";
import { useLiveRun } from "./useLiveRun";
import { useThrottled } from "./useThrottled";
import { missingRun, WithRun } from "./WithRun";

// Only the curves and the controls need every update. The rest is costly to draw.
const SLOW_VIEWS_MS = 500;
const Actions = memo(RunActions);
const Environment = memo(EnvironmentView);
const RuleList = memo(RuleListPanel);
const Population = memo(PopulationPanel);

function TargetReached({ run }: { run: Run }) {
  if (run.status !== "finished" || run.problems_done >= run.problems) return null;
  const target = formatWithUnit(run.environment.performance, run.spec.target_performance);
  return <Notice tone="good">It finished early, on reaching its target of {target}.</Notice>;
}

function LiveRun({ stored }: { stored: Run }) {
  const [metrics] = useShownMetrics();
  const { run, curves, connection } = useLiveRun(stored, metrics);
  const slowRun = useThrottled(run, SLOW_VIEWS_MS);
  // They also wait their turn when the page opens, so that the curves come first.
  const opened = useDeferredValue(connection !== "opening");
  if (connection === "gone") return missingRun;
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
    <Page wide title={run.name} aside={aside} actions={<Actions run={slowRun} />}>
      <Notes text={run.notes} />
      <TargetReached run={run} />
      {run.message && (
        <Notice tone={run.status === "failed" ? "bad" : "warn"}>{run.message}</Notice>
      )}
      {run.notices.map((notice) => (
        <Notice key={notice} tone="warn">
          {notice}
        </Notice>
      ))}
      <Controls run={run} />
      {run.environment.views.includes("table") && (
        <ErrorBoundary>
          <RuleList run={slowRun} />
        </ErrorBoundary>
      )}
      <div className="run-views">
        <Curves run={run} columns={curves} waiting={connection === "opening"} />
        <ErrorBoundary>
          {opened ? (
            <Environment run={slowRun} />
          ) : (
            <div className="card">
              <Loading />
            </div>
          )}
        </ErrorBoundary>
      </div>
      <ErrorBoundary>{opened && <Population run={slowRun} />}</ErrorBoundary>
    </Page>
  );
}

export default function RunPage() {
  useEffect(() => void loadPlotly(), []);
  return <WithRun>{(run) => <LiveRun stored={run} />}</WithRun>;
}
