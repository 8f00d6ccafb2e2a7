import { type Call, unwrap } from "../api/client";
import type { Run } from "../api/runs";
import { useAnswer } from "../api/useAnswer";
import { useMoment } from "../run/HistorySlider";

type Request<Query> = {
  params: { path: { run_id: string }; query: Query & { at?: number } };
  signal: AbortSignal;
};

/** The server opens the whole population for each look, so a large one is looked at less often. */
function refreshMs(run: Run) {
  return Math.min(3000, Math.max(250, (run.spec.params?.population_size ?? 0) / 25));
}

/** The `useAnswer` of a view that follows the run's population, or stays at the history's moment. */
export function useLive<Query extends object, Data extends { problems_done: number }>(
  run: Run,
  name: string,
  query: Query,
  get: (request: Request<Query>) => Call<Data>,
  enabled = true,
  /** A moment of the view's own, in place of the history's. */
  moment?: number,
  /** The least wait between looks, for a view that is costly whatever the population's size. */
  restMs = 0,
) {
  const [chosen] = useMoment();
  const at = moment ?? chosen;
  return useAnswer({
    queryKey: [name, run.id, at, query],
    queryFn: ({ signal }) =>
      unwrap(get({ params: { path: { run_id: run.id }, query: { ...query, at } }, signal })),
    enabled,
    refresh: (data) =>
      at === undefined &&
      data.problems_done !== run.problems_done &&
      Math.max(restMs, refreshMs(run)),
  });
}
