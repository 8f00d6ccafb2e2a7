import type { CSSProperties } from "react";
import { api, type Schemas } from "../api/client";
import type { Run } from "../api/runs";
import { useLive } from "../population/useLive";
import { Answered, formatCount, formatPercent, plural } from "../ui";

/** More classes than this would make a grid too large to read or to draw live. */
const MOST_CLASSES = 40;

const sum = (counts: number[]) => counts.reduce((total, count) => total + count, 0);

function Matrix({
  classes,
  counts,
  accuracy,
  baseline,
  unmatched,
  held_out,
}: Schemas["Confusion"]) {
  const many = classes.length > 6;
  const columns = classes.length > MOST_CLASSES ? [] : classes;
  return (
    <div className="stack table-view">
      <p className="table-score">
        <strong className="num">{formatPercent(accuracy)}</strong>
        <span className="muted">
          of {plural(sum(counts.map(sum)), held_out ? "held-out row" : "training row")} are right.
          Always naming the commonest class gets {formatPercent(baseline)}.
          {unmatched > 0 && ` No rule matches ${formatCount(unmatched)}, so they get that class.`}
        </span>
      </p>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must take the keyboard */}
      <section className="table-scroll" aria-label="Confusion matrix" tabIndex={0}>
        <table
          className="confusion num"
          data-many={many}
          data-upright={many && classes.some((name) => name.length > 3)}
        >
          <thead>
            <tr>
              <th scope="col">True ↓ Predicted →</th>
              {columns.map((name) => (
                <th key={name} scope="col" title={name}>
                  <span className="truncate">{name}</span>
                </th>
              ))}
              <th scope="col">Right</th>
            </tr>
          </thead>
          <tbody>
            {counts.map((row, truth) => {
              const total = sum(row);
              return (
                <tr key={classes[truth]}>
                  <th scope="row" title={classes[truth]}>
                    <span className="truncate">{classes[truth]}</span>
                  </th>
                  {columns.map((name, predicted) => (
                    <td
                      key={name}
                      data-right={predicted === truth}
                      data-empty={!row[predicted]}
                      style={{ "--share": (row[predicted] ?? 0) / (total || 1) } as CSSProperties}
                    >
                      {formatCount(row[predicted])}
                    </td>
                  ))}
                  <td>{formatPercent(total ? (row[truth] ?? 0) / total : null, 0)}</td>
                </tr>
              );
            })}
          </tbody>
        </table>
      </section>
    </div>
  );
}

export function ConfusionMatrix({ run }: { run: Run }) {
  const answer = useLive(run, "confusion", {}, (request) =>
    api.GET("/api/runs/{run_id}/confusion", request),
  );
  return <Answered answer={answer}>{(confusion) => <Matrix {...confusion} />}</Answered>;
}
