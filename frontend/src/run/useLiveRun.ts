import { useEffect, useMemo, useState } from "react";
import { type Run, runQuery } from "../api/runs";
import { useAnswer } from "../api/useAnswer";
import { followRun, type Live } from "./stream";

/** A dozen redraws a second look smooth, and leave the page time to answer the user. */
const REDRAW_MS = 80;

function useStream(id: string, columns: string[]): Live {
  const [live, setLive] = useState<Live>({ curves: {}, connection: "opening" });
  const names = columns.join();
  useEffect(() => {
    let pending: Partial<Live> = {};
    let timer: number | undefined;
    let drawnAt = Number.NEGATIVE_INFINITY;
    const draw = () => {
      const changes = pending;
      setLive((before) => ({ ...before, ...changes }));
      [pending, timer, drawnAt] = [{}, undefined, performance.now()];
    };
    const hangUp = followRun(id, names.split(","), (changes) => {
      pending = { ...pending, ...changes };
      timer ??= setTimeout(draw, drawnAt + REDRAW_MS - performance.now());
    });
    return () => {
      hangUp();
      clearTimeout(timer);
    };
  }, [id, names]);
  return live;
}

export function useStoredRun(id: string) {
  return useAnswer(runQuery(id));
}

/** A run that keeps itself up to date, with these columns of its curves. */
export function useLiveRun(stored: Run, columns: string[]) {
  const { summary, curves, connection } = useStream(stored.id, columns);
  const run = useMemo((): Run => {
    const { name, problems } = summary ?? stored;
    return { ...stored, ...summary, spec: { ...stored.spec, name, problems } };
  }, [stored, summary]);
  return { run, curves, connection };
}
