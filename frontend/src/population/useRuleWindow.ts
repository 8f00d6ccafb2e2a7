import { useVirtualizer } from "@tanstack/react-virtual";
import { useEffect, useRef, useState } from "react";
import { api } from "../api/client";
import type { Run } from "../api/runs";
import { useMoment } from "../run/HistorySlider";
import { usePickedRule } from "./rules";
import { useLive } from "./useLive";

/** A row with a long condition in words is taller, and is measured. */
export const ROW_HEIGHT = 36;
/** Rules are fetched a block beyond the visible ones each way, so scrolling seldom waits. */
const BLOCK = 25;

/** The part of the searched and sorted population that is scrolled into view. */
export function useRuleWindow(run: Run, q: string, sort: string, fold: boolean) {
  const [rule] = usePickedRule();
  const scroller = useRef<HTMLDivElement>(null);
  const [total, setTotal] = useState(0);
  const virtualizer = useVirtualizer({
    count: total,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 4,
    // The sticky header takes the room of one row.
    scrollMargin: ROW_HEIGHT,
    scrollPaddingStart: ROW_HEIGHT,
  });
  const firstBlock = Math.floor((virtualizer.range?.startIndex ?? 0) / BLOCK);
  const query = {
    q,
    sort,
    fold,
    rule,
    offset: Math.max(0, firstBlock - 1) * BLOCK,
    limit: 4 * BLOCK,
  };
  const {
    data: page,
    stale,
    error,
  } = useLive(run, "population", query, (request) =>
    api.GET("/api/runs/{run_id}/population", request),
  );
  if ((page?.total ?? 0) !== total) setTotal(page?.total ?? 0);

  // Scrolling asks another question too, but the rows in hand are still of the right list.
  const list = JSON.stringify([q, sort, fold, useMoment()[0]]);
  const [listInHand, setListInHand] = useState(list);
  if (!stale && list !== listInHand) setListInHand(list);

  // biome-ignore lint/correctness/useExhaustiveDependencies: another list is read from its top
  useEffect(() => {
    scroller.current?.scrollTo({ top: 0 });
  }, [q, sort, fold]);

  // A rule that is picked elsewhere is brought into view, once.
  const position = stale ? undefined : (page?.position ?? undefined);
  const shownRule = useRef<number>(undefined);
  useEffect(() => {
    if (stale || !page || rule === shownRule.current) return;
    shownRule.current = rule;
    if (position === undefined) return;
    // The rows of a far place grow as they arrive, which moves all but the top one.
    const isNear = virtualizer.getVirtualIndexes().includes(position);
    virtualizer.scrollToIndex(position, { align: isNear ? "auto" : "start" });
  }, [rule, stale, page, position, virtualizer]);
  return { scroller, virtualizer, page, position, stale: list !== listInHand, error };
}
