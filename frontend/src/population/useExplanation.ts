import { ApiError, api } from "../api/client";
import type { Run } from "../api/runs";
import { usePickedRule } from "./rules";
import { useLive } from "./useLive";

/** The picked rule, explained. A rule that has been deleted keeps its last explanation. */
export function useExplanation(run: Run) {
  const [id] = usePickedRule();
  const { data, error } = useLive(
    run,
    `rule ${id}`,
    {},
    ({ params, signal }) =>
      api.GET("/api/runs/{run_id}/rules/{rule_id}", {
        params: { ...params, path: { ...params.path, rule_id: id ?? 0 } },
        signal,
      }),
    id !== undefined,
  );
  const isGone = error instanceof ApiError && error.status === 404;
  const isStale = id === undefined || (error !== null && data?.rule.id !== id);
  return { id, explanation: isStale ? undefined : data, error, isGone };
}
