import { useState } from "react";
import { Link } from "react-router";
import { api, unwrap } from "../api/client";
import { isActive } from "../api/runs";
import { useAnswer } from "../api/useAnswer";
import { Answered, Button, Dialog, formatCount, formatPercent, StatusBadge } from "../ui";
import { EXPERIMENTS } from "./api";
import type { View } from "./view";

const ROWS_AT_A_TIME = 200;

interface SeedsDialogProps {
  view: View;
  variant: string;
  onClose: () => void;
}

/** What each of a variant's runs came to, with the way to its own page. */
export function SeedsDialog({ view, variant, onClose }: SeedsDialogProps) {
  const [shown, setShown] = useState(ROWS_AT_A_TIME);
  const { run, threshold, measure } = view.results;
  const query = { variant, run, threshold, measure };
  const params = { path: { experiment_id: view.id }, query };
  const answer = useAnswer({
    queryKey: [EXPERIMENTS, view.id, "seeds", query, view.edition],
    queryFn: () => unwrap(api.GET("/api/experiments/{experiment_id}/seeds", { params })),
    refresh: (runs) => (runs.some(isActive) ? 2 * view.interval : view.idleInterval),
  });
  const { data, stale } = answer;
  const hasClasses = data?.some((run) => run.balanced_accuracy !== null);
  return (
    <Dialog wide title={variant} onClose={onClose}>
      <Answered answer={answer} />
      {data && (
        <div className="scroll-x" aria-busy={stale}>
          <table className="table">
            <thead>
              <tr>
                <th>Run</th>
                <th>Status</th>
                <th className="num">Reached at</th>
                <th className="num">Performance</th>
                {hasClasses && <th className="num">Balanced accuracy</th>}
                <th className="num">Macroclassifiers</th>
              </tr>
            </thead>
            <tbody>
              {data.slice(0, shown).map((run) => (
                <tr key={run.run_id}>
                  <td>
                    <Link to={`/runs/${run.run_id}`}>Seed {run.seed}</Link>
                  </td>
                  <td title={run.message ?? undefined}>
                    <StatusBadge status={run.status} />
                  </td>
                  <td className="num">{run.reached_text}</td>
                  <td className="num">{run.performance_text}</td>
                  {hasClasses && <td className="num">{formatPercent(run.balanced_accuracy)}</td>}
                  <td className="num">{formatCount(run.macroclassifiers)}</td>
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      )}
      {data && data.length > shown && (
        <Button onClick={() => setShown(shown + ROWS_AT_A_TIME)}>Show more</Button>
      )}
    </Dialog>
  );
}
