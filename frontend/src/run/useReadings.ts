import { api } from "../api/client";
import { isActive, type Run } from "../api/runs";
import { useLive } from "../population/useLive";
import { useMoment } from "./HistorySlider";
import type { Columns } from "./stream";

export interface Reading {
  value: number | undefined;
  /** The problem count that it is from, if that is before the moment on show. */
  from?: number;
}

/** The number beside each curve, for the moment that the other views show. */
export function useReadings(run: Run, columns: Columns): (metric: string) => Reading {
  const [at] = useMoment();
  const moment = at ?? run.problems_done;
  const row = columns.problems?.findLastIndex((problems) => problems <= moment) ?? -1;
  const recordedAt = columns.problems?.[row];
  const isBetweenPoints = recordedAt !== moment;
  const earlier = useLive(
    run,
    "rule count",
    { limit: 1 },
    (request) => api.GET("/api/runs/{run_id}/population", request),
    at !== undefined && isBetweenPoints,
  );
  const counted = earlier.stale ? undefined : earlier.data?.macroclassifiers;
  const isMoving = at === undefined && isActive(run);

  return (metric) => {
    // Rules can be counted at any moment. The other curves have values only at their points.
    if (metric === "macroclassifiers" && isBetweenPoints)
      return { value: at === undefined ? run.standing.macroclassifiers : counted };
    const from = isBetweenPoints && !isMoving ? recordedAt : undefined;
    return { value: columns[metric]?.[row], from };
  };
}
