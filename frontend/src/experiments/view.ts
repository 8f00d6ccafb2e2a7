import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import { useSearchParams } from "react-router";
import { api, type Schemas, unwrap } from "../api/client";
import type { Range } from "../plot";
import { useDebounced } from "../ui";
import { EXPERIMENTS, type ExperimentSummary, pollInterval } from "./api";

export type MetricName = Schemas["Curves"]["metric"];
export type View = ReturnType<typeof useView>;

/** What the URL asks to see of an experiment or, without one, of the runs that it lists. */
export function useView(experiment?: ExperimentSummary, usualMetric: MetricName = "performance") {
  const [url] = useSearchParams();
  const zoomText = url.get("zoom") ?? "";
  const zoom = useMemo(() => {
    const [start = 0, end = 0] = zoomText.split("-").map(Number);
    return start < end ? ([start, end] as Range) : null;
  }, [zoomText]);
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

/** Sets keys of the URL's query that hold lists, such as the variants to draw. */
export function useSetUrlLists() {
  const [, setUrl] = useSearchParams();
  return (lists: Record<string, string[]>) =>
    setUrl(
      (url) => {
        for (const [key, values] of Object.entries(lists)) {
          url.delete(key);
          for (const value of values) url.append(key, value);
        }
        return url;
      },
      { replace: true },
    );
}

export function toggled<Item>(items: Item[], item: Item): Item[] {
  return items.includes(item) ? items.filter((other) => other !== item) : [...items, item];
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
  const setLists = useSetUrlLists();
  const byDefault = useCurves(view).data?.curves.map((curve) => curve.name) ?? [];
  const drawn = view.curves.variant.length ? view.curves.variant : byDefault;
  const toggle = (name: string) => {
    const variant = toggled(drawn, name);
    if (variant.length) setLists({ variant });
  };
  return { drawn, toggle };
}
