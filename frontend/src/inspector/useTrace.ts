import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useEffect } from "react";
import { api, type Schemas, unwrap } from "../api/client";
import { useAnswer } from "../api/useAnswer";
import { usePickedRule } from "../population/rules";
import { useMoment } from "../run/HistorySlider";
import { useSetUrlState, useUrlNumber, useUrlState } from "../ui";

type Trace = Schemas["Trace"];
export type Sought = Schemas["StepOutline"]["events"][number];

/** The inspector's own keys in the URL. Any others are the run page's, kept for the way back. */
export const URL_KEYS = ["problem", "step", "stage", "worked"];

interface Position {
  problem?: number;
  step?: number;
  /** An index, or "last". */
  stage?: number | "last";
}

/** The index of the first stage past `after` at which the event begins, or -1. */
function beginning({ stages }: Trace, sought: Sought, after = -1) {
  const first = sought === "ga" ? "trigger" : sought;
  return stages.findIndex(({ kind }, index) => kind === first && index > after);
}

/** The traced step that the URL names, and the ways to move on from it. */
export function useTrace(runId: string) {
  const [at] = useMoment();
  const [problem] = useUrlNumber("problem");
  const [step = 0] = useUrlNumber("step");
  const [stageText] = useUrlState("stage", "0");
  const [pickedOnRunPage] = usePickedRule();
  const [rule = pickedOnRunPage, pickRule] = useUrlNumber("worked");
  const setUrlState = useSetUrlState();
  const queries = useQueryClient();

  const fetchTrace = (query: Position & { at?: number; seek?: Sought }) =>
    unwrap(
      api.GET("/api/runs/{run_id}/trace", {
        params: { path: { run_id: runId }, query: { ...query, rule } },
      }),
    );
  const answer = useAnswer({
    queryKey: ["trace", runId, problem ?? `after ${at}`, step, rule],
    queryFn: () => fetchTrace({ at, problem, step }),
    staleTime: Number.POSITIVE_INFINITY,
  });
  const trace = answer.data;

  const goTo = (position: Position) =>
    setUrlState({
      problem: String(position.problem ?? trace?.problem),
      step: position.step ? String(position.step) : null,
      stage: position.stage ? String(position.stage) : null,
    });
  const keep = (found: Trace) =>
    queries.setQueryData(["trace", runId, found.problem, found.step, rule], found);

  // The run may be moving on, so the URL must name the problem for it to mean the same later.
  useEffect(() => {
    if (problem !== undefined || !trace || answer.stale) return;
    keep(trace);
    setUrlState({ problem: String(trace.problem) });
  });

  const seek = useMutation({
    mutationFn: (sought: Sought) =>
      fetchTrace({ problem: trace?.problem, step: (trace?.step ?? 0) + 1, seek: sought }),
    onSuccess: (found, sought) => {
      keep(found);
      goTo({ ...found, stage: beginning(found, sought) });
    },
  });
  // Only a problem's own trace says how many steps it has.
  const goToEnd = useMutation({
    mutationFn: (earlier: number) => fetchTrace({ problem: earlier }),
    onSuccess: (found) => {
      keep(found);
      goTo({ problem: found.problem, step: found.steps.length - 1, stage: "last" });
    },
  });

  const last = (trace?.stages.length ?? 1) - 1;
  const stage =
    stageText === "last" ? last : Math.min(last, Math.abs(Number.parseInt(stageText, 10)) || 0);
  // While only another rule's working is on its way, the stages are already the right ones.
  const isHere = trace && trace.problem === problem && trace.step === step && !goToEnd.isPending;
  const move = (by: 1 | -1) => {
    if (!isHere) return;
    if (trace.stages[stage + by]) goTo({ step, stage: stage + by });
    else if (trace.steps[step + by]) goTo({ step: step + by, stage: by < 0 ? "last" : 0 });
    else if (by > 0) goTo({ problem: problem + 1 });
    else if (problem > 1) goToEnd.mutate(problem - 1);
  };
  const skipTo = (sought: Sought) => {
    if (!isHere) return;
    const later = beginning(trace, sought, stage);
    if (later >= 0) goTo({ step, stage: later });
    else seek.mutate(sought);
  };
  return { answer, stage, rule, pickRule, goTo, move, skipTo };
}
