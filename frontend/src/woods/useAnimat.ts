import { useMemo } from "react";
import { api, isRefusal } from "../api/client";
import type { Run } from "../api/runs";
import { usePickedRule } from "../population/rules";
import { useLive } from "../population/useLive";
import { useMoment } from "../run/HistorySlider";
import type { Survey } from "./geometry";
import { MAX_OPENING_DETOUR, openingCell, useOpening } from "./useOpening";
import { woodsOf } from "./useSurvey";
import { useWalker } from "./useWalker";

/** The policy and the walks, both of one moment: the history's, the opening's or the latest. */
export function useAnimat(run: Run, survey: Survey, start: number | undefined, paused: boolean) {
  const [chosen] = useMoment();
  const [rule] = usePickedRule();
  const opening = useOpening(run, (chosen ?? start ?? rule) !== undefined);
  const isOpening = opening.at !== undefined;

  const policy = useLive(
    run,
    "policy",
    {},
    (request) => api.GET("/api/runs/{run_id}/woods/policy", request),
    true,
    opening.at,
  );
  if (isOpening && isRefusal(policy.error)) opening.skip();
  const isCurrent = policy.data !== undefined && !policy.stale;

  const maxSteps = woodsOf(run)?.max_steps ?? 1;
  const firstCell = useMemo(() => openingCell(survey), [survey]);
  const openingSteps = Math.min(maxSteps, (survey.distances[firstCell] ?? 0) + MAX_OPENING_DETOUR);
  const walker = useWalker({
    runId: run.id,
    survey,
    ...(isOpening
      ? { at: opening.at, start: firstCell, maxSteps: openingSteps }
      : { at: chosen, start, maxSteps }),
    log: chosen,
    enabled: isCurrent,
    paused,
    onFinish: opening.afterWalk,
  });
  return {
    ...walker,
    policy,
    isCurrent,
    maxSteps,
    error: policy.error ?? walker.error,
    skipOpening: isOpening ? opening.skip : undefined,
  };
}
