import { createContext, type ReactNode, use } from "react";
import { useParams } from "react-router";
import { api, type Schemas, unwrap } from "../api/client";
import { ofRun, type Run } from "../api/runs";
import { useAnswer } from "../api/useAnswer";
import { Answered } from "../ui";
import { useStoredRun } from "./useLiveRun";

const LegendContext = createContext<Schemas["Legend"] | null>(null);

/** What the metrics and the rules' columns of this page's run mean. */
export function useLegend(): Schemas["Legend"] {
  return use(LegendContext) as Schemas["Legend"];
}

interface WithRunProps {
  gone?: ReactNode;
  children: (run: Run) => ReactNode;
}

/** Waits for the run that the URL names, and gives everything inside it that run's legend. */
export function WithRun({ gone, children }: WithRunProps) {
  const id = useParams().id ?? "";
  const run = useStoredRun(id);
  const legend = useAnswer({
    queryKey: ["legend", id],
    queryFn: () => unwrap(api.GET("/api/runs/{run_id}/legend", ofRun(id))),
    placeholderData: undefined,
  });
  if (!run.data || run.stale || run.gone) return <Answered answer={run} gone={gone} />;
  if (!legend.data) return <Answered answer={legend} gone={gone} />;
  return <LegendContext value={legend.data}>{children(run.data)}</LegendContext>;
}
