import { useQueries } from "@tanstack/react-query";
import { useState } from "react";
import { isGone } from "../api/client";
import { type Run, runQuery } from "../api/runs";
import { toggled } from "../ui";

const RECHECK_MS = 3000;

/** The ids of the ticked runs. One that has left the list is on another page, or else deleted. */
export function usePickedRuns(listed: Run[] = []) {
  const [picked, setPicked] = useState<string[]>([]);
  const unlisted = picked.filter((id) => !listed.some((run) => run.id === id));
  const checks = useQueries({
    queries: unlisted.map((id) => ({ ...runQuery(id), refetchInterval: RECHECK_MS })),
  });
  const deleted = unlisted.filter((_, index) => isGone(checks[index]?.error));
  if (deleted.length > 0) setPicked(picked.filter((id) => !deleted.includes(id)));
  return [picked, (id: string) => setPicked(toggled(picked, id))] as const;
}
