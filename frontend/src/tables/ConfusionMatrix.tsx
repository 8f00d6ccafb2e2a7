import type { CSSProperties, ReactNode } from "react";
import { api, type Schemas } from "../api/client";
import type { Run } from "../api/runs";
import { useLive } from "../population/useLive";
import { Answered, formatCount, formatPercent, plural } from "../ui";
import { useDecider } from "./Decider";
import { LIST_REST_MS } from "./list/useRuleList";

type Confusion = Schemas["Confusion"];

/** A grid of more classes than this would be too large to read or to draw live. */
const MOST_CLASSES = 24;
const MISTAKES_SHOWN = 3;

const sum = (counts: number[]) => counts.reduce((total, count) => total + count, 0);

function ClassHeader({ name, scope }: { name: string; scope: "row" | "col" }) {
  return (
    <th scope={scope} title={name}>
      <span className="truncate">{name}</span>
    </th>
  );
}

interface TrueClassesProps extends Pick<Confusion, "classes" | "counts"> {
  children: (row: number[], truth: number) => ReactNode;
}

/** A row for each true class, with its name before its cells. */
function TrueClasses({ classes, counts, children }: TrueClassesProps) {
  return (
    <tbody>
      {classes.map((name, truth) => (
        <tr key={name}>
          <ClassHeader name={name} scope="row" />
          {children(counts[truth] ?? [], truth)}
        </tr>
      ))}
    </tbody>
  );
}

function Grid({ classes, counts, precision, recall }: Confusion) {
  const many = classes.length > 6;
  return (
    <table
      className="confusion num"
      data-many={many}
      data-upright={many && classes.some((name) => name.length > 3)}
    >
      <thead>
        <tr>
          <th scope="col">True ↓ Predicted →</th>
          {classes.map((name) => (
            <ClassHeader key={name} name={name} scope="col" />
          ))}
          <th scope="col" title="The share of a class's rows that are found">
            Recall
          </th>
        </tr>
      </thead>
      <TrueClasses classes={classes} counts={counts}>
        {(row, truth) => (
          <>
            {row.map((count, predicted) => (
              <td
                key={classes[predicted]}
                data-right={predicted === truth}
                data-empty={!count}
                style={{ "--share": count / (sum(row) || 1) } as CSSProperties}
              >
                {formatCount(count)}
              </td>
            ))}
            <td>{formatPercent(recall[truth], 0)}</td>
          </>
        )}
      </TrueClasses>
      <tfoot>
        <tr>
          <th scope="row" title="The share of the rows given a class that are of it">
            Precision
          </th>
          {classes.map((name, predicted) => (
            <td key={name}>{formatPercent(precision[predicted], 0)}</td>
          ))}
        </tr>
      </tfoot>
    </table>
  );
}

/** "B (5), C (2), others (3)" */
function mistakes(row: number[], truth: number, classes: string[]) {
  const wrong = row
    .map((count, predicted) => ({ count, name: classes[predicted] }))
    .filter(({ count }, predicted) => count && predicted !== truth)
    .sort((one, other) => other.count - one.count);
  const rest = sum(wrong.slice(MISTAKES_SHOWN).map(({ count }) => count));
  return [...wrong.slice(0, MISTAKES_SHOWN), ...(rest ? [{ name: "others", count: rest }] : [])]
    .map(({ name, count }) => `${name} (${formatCount(count)})`)
    .join(", ");
}

function ClassByClass({ classes, counts, precision, recall }: Confusion) {
  return (
    <table className="table">
      <caption className="small muted">
        With {classes.length} classes, each lists what its rows are mistaken for.
      </caption>
      <thead>
        <tr>
          <th scope="col">Class</th>
          {["Rows", "Recall", "Precision"].map((title) => (
            <th key={title} scope="col" className="num">
              {title}
            </th>
          ))}
          <th scope="col">Mistaken for</th>
        </tr>
      </thead>
      <TrueClasses classes={classes} counts={counts}>
        {(row, truth) => (
          <>
            <td className="num">{formatCount(sum(row))}</td>
            <td className="num">{formatPercent(recall[truth], 0)}</td>
            <td className="num">{formatPercent(precision[truth], 0)}</td>
            <td>{mistakes(row, truth, classes)}</td>
          </>
        )}
      </TrueClasses>
    </table>
  );
}

function Matrix(confusion: Confusion) {
  const { classes, counts, accuracy, baseline, unmatched, held_out } = confusion;
  const Classes = classes.length > MOST_CLASSES ? ClassByClass : Grid;
  return (
    <div className="stack table-view">
      <p className="table-score">
        <strong className="num">{formatPercent(accuracy)}</strong>
        <span className="muted">
          of {plural(sum(counts.map(sum)), held_out ? "held-out row" : "training row")} are right.
          Always naming the commonest class gets {formatPercent(baseline)}. Balanced accuracy, the
          mean of the classes' recalls, is {formatPercent(confusion.balanced_accuracy)}
          {confusion.weighs_classes_evenly && ", and classes were weighed evenly to raise it"}.
          {unmatched > 0 && ` No rule matches ${plural(unmatched, "row")}.`}
        </span>
      </p>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must take the keyboard */}
      <section className="table-scroll" aria-label="Confusion matrix" tabIndex={0}>
        <Classes {...confusion} />
      </section>
    </div>
  );
}

export function ConfusionMatrix({ run }: { run: Run }) {
  const decider = useDecider();
  const answer = useLive(
    run,
    "confusion",
    decider,
    (request) => api.GET("/api/runs/{run_id}/confusion", request),
    true,
    undefined,
    decider.by && LIST_REST_MS,
  );
  return <Answered answer={answer}>{(confusion) => <Matrix {...confusion} />}</Answered>;
}
