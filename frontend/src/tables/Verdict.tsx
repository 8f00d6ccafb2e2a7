import type { Schemas } from "../api/client";
import { usePickedRule } from "../population/rules";
import { Badge, formatPercent } from "../ui";
import { ClassName } from "./ClassName";

interface VerdictProps {
  row: Schemas["Prediction"];
  /** What tells the row from the others of its file. */
  label?: string;
  classes: string[];
}

function Reasons({ rules }: Pick<Schemas["Prediction"], "rules">) {
  const [, pick] = usePickedRule();
  return rules.map(({ id, condition, weight, number, formula, gives }) =>
    number ? (
      id !== null && <p key={number}>{condition}</p>
    ) : (
      <button key={id} type="button" onClick={() => pick(id ?? undefined)}>
        <span
          className="num muted"
          title={`Its share of the ${formula ? "mean" : "vote for this class"}`}
        >
          {formatPercent(weight, 0)}
        </span>
        <div>
          {condition}
          {formula && (
            <div className="muted">
              {formula}, which gives {gives}
            </div>
          )}
        </div>
      </button>
    ),
  );
}

function because({ rules: [first], value }: Schemas["Prediction"]) {
  if (value != null)
    return first
      ? "is the matching rules' weighted mean. The weightiest are"
      : "is the training rows' mean. No rule matches.";
  if (!first) return "by default. No rule matches in its favour.";
  if (!first.number) return "wins the matching rules' vote. The weightiest are";
  return first.id === null ? "by the list's default" : `by rule ${first.number} of the list`;
}

export function Verdict({ row, label, classes }: VerdictProps) {
  return (
    <li>
      <div className="row">
        {label && <span className="small muted num truncate">{label}</span>}
        {row.value == null ? (
          <ClassName name={row.predicted} classes={classes} />
        ) : (
          <strong className="num">{row.predicted}</strong>
        )}
        <span className="small muted">{because(row)}</span>
      </div>
      <Reasons rules={row.rules} />
      {row.doubts.length > 0 && (
        <div className="row">
          {row.doubts.map((doubt) => (
            <Badge key={doubt} tone="warn">
              {doubt}
            </Badge>
          ))}
        </div>
      )}
    </li>
  );
}
