import { useMutation, useQueryClient } from "@tanstack/react-query";
import { api, type Call, type Schemas, unwrap } from "../api/client";
import { type DraftSpec, isActive } from "../api/runs";
import { useAnswer } from "../api/useAnswer";
import { formLink } from "../form/draft";

export type Experiment = Schemas["Experiment"];
export type ExperimentSummary = Schemas["ExperimentSummary"];

/** An experiment spec while it is being edited, when any part may be missing or wrong. */
export interface DraftExperiment {
  name?: string;
  base: DraftSpec;
  variants?: DraftSpec[];
  grid?: Record<string, unknown[]>;
  seeds?: unknown;
  first_seed?: unknown;
  /** In the editor's address, the key under which the browser keeps them. */
  folds?: unknown[] | number;
}

/** Everything that changes with an experiment is cached under this key. */
export const EXPERIMENTS = "experiments";

export function ofExperiment(id: string) {
  return { params: { path: { experiment_id: id } } };
}

export function editorLink(spec: DraftExperiment): string {
  return formLink("/experiments/new", spec);
}

/** Milliseconds between updates. Larger experiments wait longer, to leave the CPU to their runs. */
export function pollInterval(runs: number): number {
  return 400 + 1.5 * runs;
}

/** Milliseconds between looks at what is at rest, which another window may still change. */
export const IDLE_INTERVAL = 5000;

export function useExperiments() {
  return useAnswer({
    queryKey: [EXPERIMENTS, "list"],
    queryFn: () => unwrap(api.GET("/api/experiments")),
    refresh: (experiments) => (experiments.some(isActive) ? 1000 : IDLE_INTERVAL),
  });
}

/** Changes with an experiment's results at rest, though they were made between two looks at it. */
export function editionOf(experiment: ExperimentSummary | Experiment): string {
  if (isActive(experiment)) return experiment.status;
  const details = "variants" in experiment && [experiment.variants, experiment.problems_done];
  return JSON.stringify([experiment.counts, details]);
}

/** Brings every view of an experiment up to date. */
export function useExperimentsRefresh() {
  const queries = useQueryClient();
  return () => {
    queries.invalidateQueries({ queryKey: [EXPERIMENTS] });
  };
}

/** Sends a call that changes an experiment, then does the same. */
export function useExperimentChange() {
  return useMutation({
    mutationFn: (call: Call) => unwrap(call),
    onSettled: useExperimentsRefresh(),
  });
}
