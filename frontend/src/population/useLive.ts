import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { type Call, isRefusal, unwrap } from "../api/client";
import type { Run } from "../api/runs";
import { useMoment } from "../run/HistorySlider";

type Request<Query> = {
  params: { path: { run_id: string }; query: Query & { at?: number } };
  signal: AbortSignal;
};

const RETRY_MS = 2000;

/** The server opens the whole population for each look, so a large one is looked at less often. */
function refreshMs(run: Run) {
  return Math.min(3000, Math.max(250, (run.spec.params?.population_size ?? 0) / 25));
}

/**
 * A view of the run's population that follows the run, or stays at the history slider's moment.
 * The last good answer remains while the next one loads or fails, so nothing flickers.
 */
export function useLive<Query extends object, Data extends { problems_done: number }>(
  run: Run,
  name: string,
  query: Query,
  get: (request: Request<Query>) => Call<Data>,
  enabled = true,
) {
  const [at] = useMoment();
  const { data, error } = useQuery({
    queryKey: [name, run.id, at, query],
    queryFn: ({ signal }) =>
      unwrap(get({ params: { path: { run_id: run.id }, query: { ...query, at } }, signal })),
    enabled,
    refetchInterval: ({ state }) => {
      // A refusal would only be repeated, but a server that is away may come back.
      if (state.error) return !isRefusal(state.error) && RETRY_MS;
      const isBehind = at === undefined && state.data?.problems_done !== run.problems_done;
      return isBehind && refreshMs(run);
    },
  });
  const [shown, setShown] = useState(data);
  if (data !== undefined && data !== shown) setShown(data);
  return { data: data ?? shown, error };
}
