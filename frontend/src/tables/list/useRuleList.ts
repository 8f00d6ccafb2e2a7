import { api, type Schemas } from "../../api/client";
import type { Run } from "../../api/runs";
import { useLive } from "../../population/useLive";
import { useUrlNumber } from "../../ui";

export type RuleList = Schemas["RuleList"];

/** Drawing a list takes the server a moment, and a reader needs one too. */
export const LIST_REST_MS = 1500;

/** The size that the user chose, or undefined for the suggested one. */
export function useListSize() {
  return useUrlNumber("size");
}

export function useRuleList(run: Run) {
  const [size] = useListSize();
  return useLive(
    run,
    "rule-list",
    { size },
    (request) => api.GET("/api/runs/{run_id}/rule-list", request),
    true,
    undefined,
    LIST_REST_MS,
  );
}
