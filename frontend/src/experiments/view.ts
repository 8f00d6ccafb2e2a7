import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useSearchParams } from "react-router";
import { api, type Schemas, unwrap } from "../api/client";
import { useUrlZoom } from "../plot";
import { toggled, useDebounced, useSetUrlState } from "../ui";
import { EXPERIMENTS, type ExperimentSummary, pollInterval } from "./api";

export type MetricName = Schemas["Curves"]["metric"];
export type View = ReturnType<typeof useView>;

/** What the URL asks to see of an experiment or, without one, of the runs that it lists. */
export function useView(experiment?: ExperimentSummary, usualMetric: MetricName = "performance") {
  const [url] = useSearchParams();
  const [zoom] = useUrlZoom();
  const run = url.getAll("run");
  const threshold = Number.parseFloat(useDebounced(url.get("threshold") ?? "", 300));
  return {
    id: experiment?.id ?? "overlay",
    status: experiment?.status,
    interval: pollInterval(experiment?.runs ?? run.length),
    zoom,
    log: url.has("log"),
    curves: {
      run,
      metric: (url.get("metric") ?? usualMetric) as MetricName,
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

export function useCurves({ id, status, interval, curves: query }: View) {
  const params = { path: { experiment_id: id }, query };
  return useQuery({
    queryKey: [EXPERIMENTS, id, "curves", query, status],
    queryFn: ({ signal }) =>
      unwrap(api.GET("/api/experiments/{experiment_id}/curves", { params, signal })),
    refetchInterval: ({ state }) => state.data?.active === true && interval,
    placeholderData: keepPreviousData,
  });
}

export function useResults({ id, status, interval, results: query }: View) {
  const params = { path: { experiment_id: id }, query };
  return useQuery({
    queryKey: [EXPERIMENTS, id, "results", query, status],
    queryFn: ({ signal }) =>
      unwrap(api.GET("/api/experiments/{experiment_id}/results", { params, signal })),
    refetchInterval: ({ state }) => state.data?.active === true && 2 * interval,
    placeholderData: keepPreviousData,
  });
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
