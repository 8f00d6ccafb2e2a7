import { createContext, type ReactNode, use } from "react";
import { useParams } from "react-router";
import { api, type Schemas, unwrap } from "../api/client";
import { ofRun, type Run } from "../api/runs";
import { useAnswer } from "../api/useAnswer";
import { Answered, Empty, LinkButton } from "../ui";
import { useStoredRun } from "./useLiveRun";

const LegendContext = createContext<Schemas["Legend"] | null>(null);

/** What the metrics and the rules' columns of this page's run mean. */
export function useLegend(): Schemas["Legend"] {
  return use(LegendContext) as Schemas["Legend"];
}

export const missingRun = (
  <Empty title="There is no such run">
    <p>It may have been deleted.</p>
    <LinkButton to="/">Go to the runs</LinkButton>
  </Empty>
);

/** Waits for the run that the URL names, and gives everything inside it that run's legend. */
export function WithRun({ children }: { children: (run: Run) => ReactNode }) {
  const id = useParams().id ?? "";
  const run = useStoredRun(id);
  const legend = useAnswer({
    queryKey: ["legend", id],
    queryFn: () => unwrap(api.GET("/api/runs/{run_id}/legend", ofRun(id))),
    placeholderData: undefined,
  });
  if (!run.data || run.stale || run.gone) return <Answered answer={run} gone={missingRun} />;
  if (!legend.data) return <Answered answer={legend} gone={missingRun} />;
  return <LegendContext value={legend.data}>{children(run.data)}</LegendContext>;
}
