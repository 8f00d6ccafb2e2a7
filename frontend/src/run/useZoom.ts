import { useMemo } from "react";
import { api, unwrap } from "../api/client";
import type { Run } from "../api/runs";
import { useAnswer } from "../api/useAnswer";
import { useUrlZoom } from "../plot";
import { type Columns, joinColumns, POINTS_DRAWN } from "./stream";

/** The rows past `after` problems and up to `until`. */
export function rowsBetween(columns: Columns, after: number, until: number): Columns {
  const upTo = (limit: number) => (columns.problems ?? []).findLastIndex((x) => x <= limit) + 1;
  const [start, end] = [upTo(after), upTo(until)];
  return Object.fromEntries(
    Object.entries(columns).map(([name, values]) => [name, values.slice(start, end)]),
  );
}

/** The range of problems that all curves show, and their points in it, at the finest that fits. */
export function useZoom(run: Run, curves: Columns, columns: string[]) {
  const [zoom, setZoom] = useUrlZoom();

  // One point beyond each edge lets the line run right across.
  const spacing = run.spec.record_every ?? 1;
  const after = zoom ? Math.max(0, zoom[0] - spacing - 1) : 0;
  const until = zoom ? zoom[1] + spacing : 0;
  const { data: detail, error } = useAnswer({
    queryKey: ["detail", run.id, columns, after, until],
    queryFn: ({ signal }) => {
      const query = { columns, after, until, max_points: POINTS_DRAWN };
      const params = { path: { run_id: run.id }, query };
      return unwrap(api.GET("/api/runs/{run_id}/metrics", { params, signal }));
    },
    enabled: zoom !== null,
    // The thinned curves fill in meanwhile.
    placeholderData: undefined,
  });

  const shown = useMemo(() => {
    if (!zoom) return curves;
    const fetchedUntil = detail?.problems?.at(-1) ?? after;
    return joinColumns(detail ?? {}, rowsBetween(curves, fetchedUntil, until));
  }, [zoom, curves, detail, after, until]);
  return { zoom, setZoom, shown, error };
}
