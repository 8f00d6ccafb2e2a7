import { useEffect, useState } from "react";
import { useLocation } from "react-router";
import type { Run } from "../api/runs";
import { useSetUrlState } from "../ui";
import { type Survey, sizeOf } from "./geometry";
import type { FinishedWalk } from "./useWalker";

/** The moments that are replayed, as shares of the run: problems 0, 10 and 50 of 4,000. */
const SHARES = [0, 1 / 400, 1 / 80];
/** A walk that is this much longer than the shortest way looks lost. */
const LOST_STEPS = 8;
/** On a tiny map, every guess is lucky. */
const MAX_LUCKY_WALKS = 6;
/** On a large map, a lost animat would hold up the replay for minutes. */
export const MAX_OPENING_DETOUR = 48;

/** Of the cells farthest from food, the one nearest the middle of the map. */
export function openingCell({ rows, cells, distances }: Survey): number {
  const { width, height } = sizeOf(rows);
  const farthest = Math.max(...distances);
  const offCentre = cells.map(([row = 0, column = 0], cell) =>
    distances[cell] === farthest ? Math.hypot(row - height / 2, column - width / 2) : Infinity,
  );
  return offCentre.indexOf(Math.min(...offCentre));
}

/**
 * XCS learns a small map in less time than one lost walk takes to watch. So a new run opens with a
 * replay: a walk at each of a few early moments. It ends for good once the viewer asks for more.
 */
export function useOpening(run: Run, isInterrupted: boolean) {
  const isStartedHere = useLocation().state?.isNewRun === true;
  const [at, setAt] = useState(isStartedHere || run.problems_done === 0 ? 0 : undefined);
  const [luckyWalks, setLuckyWalks] = useState(0);
  const skip = () => setAt(undefined);
  if (isInterrupted && at !== undefined) skip();

  // Replacing the address drops its state, so that a reload does not begin again.
  const setUrlState = useSetUrlState();
  useEffect(() => {
    if (isStartedHere && at === undefined) setUrlState({});
  }, [isStartedHere, at, setUrlState]);

  const afterWalk = ({ steps, fewest, outcome, isGuessed }: FinishedWalk) => {
    if (at === undefined) return;
    const isLucky = isGuessed && outcome === "food" && steps < fewest + LOST_STEPS;
    if (at === 0 && isLucky && luckyWalks < MAX_LUCKY_WALKS) return setLuckyWalks(luckyWalks + 1);
    const moments = SHARES.map((share) => Math.round(share * run.problems));
    setAt(moments.find((moment) => at < moment && moment < run.problems_done));
  };
  return { at, skip, afterWalk };
}
