import { useCallback, useMemo } from "react";
import { useUrlState } from "../ui";
import type { Range } from "./Plot";

/** The range of problems that the curves are zoomed to, if any, kept in the URL. */
export function useUrlZoom() {
  const [text, setText] = useUrlState("zoom");
  const zoom = useMemo(() => {
    const [, start, end] = /^(\d+)-(\d+)$/.exec(text) ?? [];
    return Number(start) < Number(end) ? ([Number(start), Number(end)] as Range) : null;
  }, [text]);
  const setZoom = useCallback(
    (range: Range | null) =>
      setText(range && `${Math.max(0, Math.floor(range[0]))}-${Math.ceil(range[1])}`),
    [setText],
  );
  return [zoom, setZoom] as const;
}
