import { api, type Schemas, unwrap } from "../api/client";
import { ofRun, type Run } from "../api/runs";
import { useAnswer } from "../api/useAnswer";

export function woodsOf({ spec, environment }: Run) {
  return environment.views.includes("woods") ? (spec.environment as Schemas["Woods"]) : undefined;
}

/** The map of a run in the woods. */
export function useSurvey(run: Run) {
  return useAnswer({
    queryKey: ["survey", run.id],
    queryFn: () => unwrap(api.GET("/api/runs/{run_id}/woods", ofRun(run.id))),
    enabled: woodsOf(run) !== undefined,
    staleTime: Number.POSITIVE_INFINITY,
    // Another run's map cannot fill in for this one.
    placeholderData: undefined,
  });
}
