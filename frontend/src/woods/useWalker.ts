import { useEffectEvent, useLayoutEffect, useState } from "react";
import { api, type Schemas, unwrap } from "../api/client";
import { moved, type Place, placeOf, type Survey } from "./geometry";

/** A long walk is asked for in pieces, so that it shows what the run has learned meanwhile. */
const STEPS_PER_REQUEST = 8;
const REMEMBERED_WALKS = 24;
const TRAIL_LENGTH = 16;
const MS = { appear: 500, deliberate: 520, hurried: 130, rest: 650, retry: 2000, paused: 100 };

type Outcome = "food" | "stuck" | "timed out";

export interface Stride {
  move: Schemas["Move"];
  /** The places so far, ending where this move begins. They run on across the map's edges. */
  trail: Place[];
  /** Moves made in this problem, counting this one once it is under way. */
  steps: number;
  /** The fewest steps from where the problem began. */
  fewest: number;
  /** The moment whose rules chose this move. */
  problemsDone: number;
  /** No rule has matched yet in this problem. */
  isGuessed: boolean;
  phase: "appearing" | "moving" | Outcome;
  milliseconds: number;
}

export function hasEnded({ phase }: Stride): boolean {
  return phase !== "appearing" && phase !== "moving";
}

export interface FinishedWalk
  extends Pick<Stride, "steps" | "fewest" | "isGuessed" | "problemsDone"> {
  outcome: Outcome;
}

export type LoggedWalk = FinishedWalk & { number: number };

interface WalkerOptions {
  runId: string;
  survey: Survey;
  maxSteps: number;
  at?: number;
  /** Where every problem begins. Random if left out. */
  start?: number;
  /** Finished walks are forgotten when this changes. */
  log: unknown;
  enabled: boolean;
  paused: boolean;
  onFinish: (walk: FinishedWalk) => void;
}

/** Plays test problems one after another, for as long as the page is visible. */
export function useWalker(options: WalkerOptions) {
  const { runId, survey, maxSteps, at, start, log, enabled } = options;
  const [stride, setStride] = useState<Stride>();
  const [walks, setWalks] = useState<LoggedWalk[]>([]);
  const [error, setError] = useState<Error | null>(null);
  // Cleared while rendering, so that no frame shows them beside another moment's policy.
  const [seen, setSeen] = useState({ at, log, enabled });
  if (seen.at !== at || seen.log !== log || seen.enabled !== enabled) {
    setSeen({ at, log, enabled });
    setStride(undefined);
    setError(null);
    if (seen.log !== log) setWalks([]);
  }
  const isHeld = useEffectEvent(() => options.paused || document.hidden);
  const onFinish = useEffectEvent(options.onFinish);

  useLayoutEffect(() => {
    if (!enabled) return;
    const stop = new AbortController();
    const { signal } = stop;

    const wait = async (milliseconds: number) => {
      await new Promise((resolve) => setTimeout(resolve, milliseconds));
      signal.throwIfAborted();
    };
    const show = async (next: Stride) => {
      setStride(next);
      await wait(next.milliseconds);
      // It fades away after a walk, so it is held only before or during one.
      while (!hasEnded(next) && isHeld()) await wait(MS.paused);
    };
    const fetchWalk = (situation: number | undefined, steps: number) => {
      const cell = situation === undefined ? start : undefined;
      const query = { at, cell, situation, steps, seed: Math.floor(Math.random() * 1e9) };
      const params = { path: { run_id: runId }, query };
      return unwrap(api.GET("/api/runs/{run_id}/woods/walk", { params, signal }));
    };

    const playProblem = async () => {
      let [steps, fewest, isGuessed] = [0, 0, true];
      let situation: number | undefined;
      let trail: Place[] = [];
      for (;;) {
        const walk = await fetchWalk(situation, Math.min(STEPS_PER_REQUEST, maxSteps - steps));
        signal.throwIfAborted();
        setError(null);
        const problemsDone = walk.problems_done;
        for (const move of walk.moves) {
          isGuessed &&= move.predictions.every((prediction) => prediction === null);
          if (steps === 0) {
            trail = [placeOf(survey, move.cell)];
            fewest = survey.distances[move.cell] ?? 0;
            const first = { move, trail, steps, fewest, isGuessed, problemsDone };
            await show({ ...first, phase: "appearing", milliseconds: MS.appear });
          }
          steps += 1;
          const milliseconds = steps <= 3 ? MS.deliberate : MS.hurried;
          const current = { move, trail, steps, fewest, isGuessed, problemsDone };
          await show({ ...current, phase: "moving", milliseconds });

          const ending = move === walk.moves.at(-1) ? walk.outcome : "walking";
          if (ending !== "walking" || steps >= maxSteps) {
            const outcome = ending === "walking" ? "timed out" : ending;
            const finished: FinishedWalk = { ...current, outcome };
            setWalks((before) => [
              ...before.slice(1 - REMEMBERED_WALKS),
              { ...finished, number: (before.at(-1)?.number ?? 0) + 1 },
            ]);
            await show({ ...current, phase: outcome, milliseconds: MS.rest });
            return onFinish(finished);
          }
          if (move.to !== move.cell) {
            trail = [...trail.slice(1 - TRAIL_LENGTH), moved(trail.at(-1) as Place, move.action)];
          }
        }
        situation = walk.situation ?? undefined;
      }
    };

    const playForever = async () => {
      while (!signal.aborted) {
        await playProblem().catch(async (failure: Error) => {
          if (signal.aborted) return;
          setStride(undefined);
          setError(failure);
          await wait(MS.retry).catch(() => {});
        });
      }
    };
    playForever();
    return () => stop.abort();
  }, [runId, survey, maxSteps, at, start, enabled]);

  return { stride, walks, error };
}
