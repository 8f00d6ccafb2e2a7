import { useEffect } from "react";
import { useSearchParams } from "react-router";
import { api, fieldErrors, type Schemas, unwrap } from "../api/client";
import { useAnswer } from "../api/useAnswer";
import { useUrlZoom } from "../plot";
import { useSetUrlState } from "../ui";
import { EXPERIMENTS, type ExperimentSummary, editionOf, IDLE_INTERVAL, pollInterval } from "./api";

export type View = ReturnType<typeof useView>;

const COMBINABLE = ["tasks", "metrics"] as const;

/**
 * What the URL asks to see of an experiment or, without one, of the runs that it lists.
 * Several `usualMetrics` share their axes.
 */
export function useView(experiment?: ExperimentSummary, usualMetrics = ["performance"]) {
  const [url] = useSearchParams();
  const [zoom] = useUrlZoom();
  const run = url.getAll("run");
  const threshold = Number.parseFloat(url.get("threshold") ?? "");
  const combine = url.get("combine") ?? (usualMetrics.length > 1 && "metrics");
  return {
    id: experiment?.id ?? "overlay",
    status: experiment?.status,
    edition: experiment && editionOf(experiment),
    interval: pollInterval(experiment?.runs ?? run.length),
    // An experiment's page sees any change of its counts, but not of an overlaid or a stepped run.
    idleInterval: (run.length > 0 || experiment?.status === "paused") && IDLE_INTERVAL,
    zoom,
    log: url.has("log"),
    curves: {
      run,
      metric: url.has("metric") ? url.getAll("metric") : usualMetrics,
      combine: COMBINABLE.find((choice) => choice === combine),
      variant: url.getAll("variant"),
      singles: url.has("singles"),
      start: zoom?.[0],
      end: zoom?.[1],
    },
    results: {
      run,
      threshold: Number.isFinite(threshold) ? threshold : undefined,
      measure: (url.get("measure") ?? undefined) as Schemas["Scale"]["measure"] | undefined,
      reference: url.get("reference") ?? undefined,
    },
  };
}

export function useChart({ id, edition, interval, idleInterval, curves: query }: View) {
  const params = { path: { experiment_id: id }, query };
  return useAnswer({
    queryKey: [EXPERIMENTS, id, "chart", query, edition],
    queryFn: ({ signal }) =>
      unwrap(api.GET("/api/experiments/{experiment_id}/chart", { params, signal })),
    refresh: ({ active }) => (active ? interval : idleInterval),
  });
}

export function useResults({ id, edition, interval, idleInterval, results: query }: View) {
  const params = { path: { experiment_id: id }, query };
  return useAnswer({
    queryKey: [EXPERIMENTS, id, "results", query, edition],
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

/** A choice in the URL goes back to its default if it is refused, as when a run is renamed or gone. */
export function useForgetRefused(view: View) {
  const setUrl = useSetUrlState();
  const { data, stale, error } = useResults(view);
  const isLost = (name: string) => !stale && data?.rows.every((row) => row.name !== name);
  const lostVariant = view.curves.variant.some(isLost);
  const refused = fieldErrors(error);
  const lostReference = "reference" in refused;
  const badThreshold = "threshold" in refused || "measure" in refused;
  useEffect(() => {
    if (lostVariant) setUrl({ variant: null });
    if (lostReference) setUrl({ reference: null });
    if (badThreshold) setUrl({ threshold: null, measure: null });
  }, [lostVariant, lostReference, badThreshold, setUrl]);
}

/** Which variants are drawn and with what pen, and a way to add or drop some. The last one stays. */
export function useDrawn(view: View) {
  const setUrl = useSetUrlState();
  const chart = useChart(view).data;
  const drawn = view.curves.variant.length ? view.curves.variant : (chart?.drawn ?? []);
  const toggle = (names: string[]) => {
    const others = drawn.filter((name) => !names.includes(name));
    const variant = others.length < drawn.length ? others : [...drawn, ...names];
    if (variant.length) setUrl({ variant });
  };
  const penOf = (name: string) => chart?.legend.find((entry) => entry.variants.includes(name))?.pen;
  return { drawn, toggle, penOf };
}
