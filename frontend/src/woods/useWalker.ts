import { useEffect, useRef, useState } from "react";
import { api, type Schemas, unwrap } from "../api/client";
import { moved, type Place, placeOf, type Survey } from "./geometry";

/** A long walk is asked for in pieces, so that it shows what the run has learned meanwhile. */
const STEPS_PER_REQUEST = 8;
const REMEMBERED_WALKS = 24;
const TRAIL_LENGTH = 16;
const MS = { appear: 500, deliberate: 520, hurried: 130, rest: 650, retry: 2000, paused: 100 };

export type Outcome = "food" | "stuck" | "timed out";

export interface Stride {
  move: Schemas["Move"];
  /** The places so far, ending where this move begins. They run on across the map's edges. */
  trail: Place[];
  /** Moves made in this problem, counting this one once it is under way. */
  steps: number;
  /** The fewest steps from where the problem began. */
  fewest: number;
  phase: "appearing" | "moving" | Outcome;
  milliseconds: number;
}

export interface FinishedWalk {
  number: number;
  steps: number;
  fewest: number;
  outcome: Outcome;
}

interface WalkerOptions {
  runId: string;
  survey: Survey;
  maxSteps: number;
  at?: number;
  /** Where every problem begins. Random if left out. */
  start?: number;
  paused: boolean;
}

/** Plays test problems one after another, for as long as the page is visible. */
export function useWalker({ runId, survey, maxSteps, at, start, paused }: WalkerOptions) {
  const [stride, setStride] = useState<Stride>();
  const [walks, setWalks] = useState<FinishedWalk[]>([]);
  const isPaused = useRef(paused);
  useEffect(() => {
    isPaused.current = paused;
  }, [paused]);

  useEffect(() => {
    const stop = new AbortController();
    const { signal } = stop;

    const wait = async (milliseconds: number) => {
      await new Promise((resolve) => setTimeout(resolve, milliseconds));
      signal.throwIfAborted();
      if (isPaused.current || document.hidden) await wait(MS.paused);
    };
    const show = (next: Stride) => {
      setStride(next);
      return wait(next.milliseconds);
    };
    const fetchWalk = (cell: number | undefined, steps: number) => {
      const query = { at, cell, steps, seed: Math.floor(Math.random() * 1e9) };
      const params = { path: { run_id: runId }, query };
      return unwrap(api.GET("/api/runs/{run_id}/woods/walk", { params, signal }));
    };

    const playProblem = async () => {
      let [cell, steps, fewest] = [start, 0, 0];
      let trail: Place[] = [];
      for (;;) {
        const walk = await fetchWalk(cell, Math.min(STEPS_PER_REQUEST, maxSteps - steps));
        for (const move of walk.moves) {
          if (steps === 0) {
            trail = [placeOf(survey, move.cell)];
            fewest = survey.distances[move.cell] ?? 0;
            await show({ move, trail, steps, fewest, phase: "appearing", milliseconds: MS.appear });
          }
          steps += 1;
          const milliseconds = steps <= 3 ? MS.deliberate : MS.hurried;
          const current = { move, trail, steps, fewest };
          await show({ ...current, phase: "moving", milliseconds });

          const ending = move === walk.moves.at(-1) ? walk.outcome : "walking";
          if (ending !== "walking" || steps >= maxSteps) {
            const outcome = ending === "walking" ? "timed out" : ending;
            setWalks((before) => [
              ...before.slice(1 - REMEMBERED_WALKS),
              { number: (before.at(-1)?.number ?? 0) + 1, steps, fewest, outcome },
            ]);
            return show({ ...current, phase: outcome, milliseconds: MS.rest });
          }
          if (move.to !== move.cell) {
            trail = [...trail.slice(1 - TRAIL_LENGTH), moved(trail.at(-1) as Place, move.action)];
          }
          cell = move.to ?? undefined;
        }
      }
    };

    // Other views report a server that is away. The animat only has to pick up again afterwards.
    const playForever = async () => {
      while (!signal.aborted) await playProblem().catch(() => wait(MS.retry).catch(() => {}));
    };
    playForever();
    return () => stop.abort();
  }, [runId, survey, maxSteps, at, start]);

  return { stride, walks };
}
