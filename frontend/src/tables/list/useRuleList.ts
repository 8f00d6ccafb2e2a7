import { api, type Schemas } from "../../api/client";
import type { Run } from "../../api/runs";
import { useLive } from "../../population/useLive";
import { useUrlNumber } from "../../ui";

export type RuleList = Schemas["RuleList"];

/** The size that the user chose, or undefined for the suggested one. */
export function useListSize() {
  return useUrlNumber("size");
}

export function useRuleList(run: Run) {
  const [size] = useListSize();
  return useLive(run, "rule-list", { size }, (request) =>
    api.GET("/api/runs/{run_id}/rule-list", request),
  );
}
