import { keepPreviousData, useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { useEffect } from "react";
import { api, type Schemas, unwrap } from "../api/client";
import { useMoment } from "../run/HistorySlider";
import { useSetUrlState, useUrlNumber, useUrlState } from "../ui";

export type Sought = Schemas["StepOutline"]["events"][number];

interface Position {
  problem?: number;
  step?: number;
  /** An index, or "last". */
  stage?: number | "last";
}

/** The traced step that the URL names, and the ways to move on from it. */
export function useTrace(runId: string) {
  const [at] = useMoment();
  const [problem] = useUrlNumber("problem");
  const [step = 0] = useUrlNumber("step");
  const [stageText] = useUrlState("stage", "0");
  const setUrlState = useSetUrlState();
  const queries = useQueryClient();

  const fetchTrace = (query: Position & { at?: number; seek?: Sought }) =>
    unwrap(api.GET("/api/runs/{run_id}/trace", { params: { path: { run_id: runId }, query } }));
  const {
    data: trace,
    error,
    isPlaceholderData,
  } = useQuery({
    queryKey: ["trace", runId, problem ?? `after ${at}`, step],
    queryFn: () => fetchTrace({ at, problem, step }),
    placeholderData: keepPreviousData,
    staleTime: Number.POSITIVE_INFINITY,
  });

  const goTo = (position: Position) =>
    setUrlState({
      problem: String(position.problem ?? trace?.problem),
      step: position.step ? String(position.step) : null,
      stage: position.stage ? String(position.stage) : null,
    });
  const keep = (found: Schemas["Trace"]) =>
    queries.setQueryData(["trace", runId, found.problem, found.step], found);

  // The run may be moving on, so the URL must name the problem for it to mean the same later.
  useEffect(() => {
    if (problem !== undefined || !trace || isPlaceholderData) return;
    keep(trace);
    setUrlState({ problem: String(trace.problem) });
  });

  const seek = useMutation({
    mutationFn: (sought: Sought) =>
      fetchTrace({ problem: trace?.problem, step: (trace?.step ?? 0) + 1, seek: sought }),
    onSuccess: (found, sought) => {
      keep(found);
      goTo({ ...found, stage: found.stages.findIndex(({ kind }) => kind === sought) });
    },
  });

  const last = (trace?.stages.length ?? 1) - 1;
  const stage =
    stageText === "last" ? last : Math.min(last, Math.abs(Number.parseInt(stageText, 10)) || 0);
  const move = (by: 1 | -1) => {
    if (!trace || isPlaceholderData) return;
    if (trace.stages[stage + by]) goTo({ step, stage: stage + by });
    else if (trace.steps[step + by]) goTo({ step: step + by, stage: by < 0 ? "last" : 0 });
    else goTo({ problem: Math.max(1, trace.problem + by) });
  };
  const skipTo = (sought: Sought) => {
    const later = trace?.stages.findIndex(({ kind }, index) => kind === sought && index > stage);
    if (later !== undefined && later >= 0) goTo({ step, stage: later });
    else seek.mutate(sought);
  };
  return { trace, error, stage, goTo, move, skipTo };
}
