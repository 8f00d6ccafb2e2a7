import { useEffect } from "react";
import { useSearchParams } from "react-router";
import { api, fieldErrors, unwrap } from "../api/client";
import { useAnswer } from "../api/useAnswer";
import { useUrlZoom } from "../plot";
import { toggled, useDebounced, useSetUrlState } from "../ui";
import { EXPERIMENTS, type ExperimentSummary, IDLE_INTERVAL, pollInterval } from "./api";

export type View = ReturnType<typeof useView>;

/** What the URL asks to see of an experiment or, without one, of the runs that it lists. */
export function useView(experiment?: ExperimentSummary, usualMetric = "performance") {
  const [url] = useSearchParams();
  const [zoom] = useUrlZoom();
  const run = url.getAll("run");
  const threshold = Number.parseFloat(useDebounced(url.get("threshold") ?? "", 300));
  return {
    id: experiment?.id ?? "overlay",
    status: experiment?.status,
    interval: pollInterval(experiment?.runs ?? run.length),
    // An experiment's page sees any change of its status, but not of an overlaid or a stepped run.
    idleInterval: (run.length > 0 || experiment?.status === "paused") && IDLE_INTERVAL,
    zoom,
    log: url.has("log"),
    curves: {
      run,
      metric: url.get("metric") ?? usualMetric,
      variant: url.getAll("variant"),
      singles: url.has("singles"),
      start: zoom?.[0],
      end: zoom?.[1],
    },
    results: {
      run,
      threshold: Number.isFinite(threshold) ? threshold : undefined,
      reference: url.get("reference") ?? undefined,
    },
  };
}

export function useCurves({ id, status, interval, idleInterval, curves: query }: View) {
  const params = { path: { experiment_id: id }, query };
  return useAnswer({
    queryKey: [EXPERIMENTS, id, "curves", query, status],
    queryFn: ({ signal }) =>
      unwrap(api.GET("/api/experiments/{experiment_id}/curves", { params, signal })),
    refresh: ({ active }) => (active ? interval : idleInterval),
  });
}

export function useResults({ id, status, interval, idleInterval, results: query }: View) {
  const params = { path: { experiment_id: id }, query };
  return useAnswer({
    queryKey: [EXPERIMENTS, id, "results", query, status],
    queryFn: ({ signal }) =>
      unwrap(api.GET("/api/experiments/{experiment_id}/results", { params, signal })),
    refresh: ({ active }) => (active ? 2 * interval : idleInterval),
  });
}

/** The ids of the overlaid runs, by whether they still exist. */
export function useOverlaid(view: View) {
  const gone = useResults(view).data?.missing ?? [];
  const { run } = view.results;
  return {
    present: run.filter((id) => !gone.includes(id)),
    missing: run.filter((id) => gone.includes(id)),
  };
}

/** The URL picks variants by name. A choice goes back to its default if a run is renamed or gone. */
export function useForgetLostNames(view: View) {
  const setUrl = useSetUrlState();
  const { data, stale, error } = useResults(view);
  const isLost = (name: string) => !stale && data?.rows.every((row) => row.name !== name);
  const lostVariant = view.curves.variant.some(isLost);
  const lostReference = "reference" in fieldErrors(error);
  useEffect(() => {
    if (lostVariant) setUrl({ variant: null });
    if (lostReference) setUrl({ reference: null });
  }, [lostVariant, lostReference, setUrl]);
}

/** Which variants are drawn, and a way to add or drop one. The last one stays. */
export function useDrawn(view: View) {
  const setUrl = useSetUrlState();
  const byDefault = useCurves(view).data?.curves.map((curve) => curve.name) ?? [];
  const drawn = view.curves.variant.length ? view.curves.variant : byDefault;
  const toggle = (name: string) => {
    const variant = toggled(drawn, name);
    if (variant.length) setUrl({ variant });
  };
  return { drawn, toggle };
}
