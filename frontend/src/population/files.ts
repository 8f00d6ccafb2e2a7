import { apiUrl } from "../api/client";
import type { Run } from "../api/runs";

export const FILE_KINDS = ["csv", "json"] as const;

export function exportUrl(run: Run, query: Record<string, unknown>) {
  return apiUrl(`/api/runs/${run.id}/population/export`, query);
}
