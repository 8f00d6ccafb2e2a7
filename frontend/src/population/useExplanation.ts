import { api } from "../api/client";
import type { Run } from "../api/runs";
import { usePickedRule } from "./rules";
import { useLive } from "./useLive";

/** The picked rule, explained. A rule that has been deleted as the run goes on keeps its last words. */
export function useExplanation(run: Run) {
  const [id] = usePickedRule();
  const answer = useLive(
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
  return { ...answer, id };
}
