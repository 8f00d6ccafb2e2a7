import { apiUrl } from "../api/client";
import type { Run } from "../api/runs";

export const FILE_KINDS = ["csv", "json"] as const;

export function exportUrl(run: Run, query: Record<string, string | number | boolean | undefined>) {
  const given = Object.entries(query).filter(([, value]) => value !== undefined);
  const search = new URLSearchParams(given.map(([key, value]) => [key, String(value)]));
  return apiUrl(`/api/runs/${run.id}/population/export?${search}`);
}
