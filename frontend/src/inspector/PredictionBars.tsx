import { formatPayoff } from "../population/columns";
import { actionName, type Info } from "../population/rules";

interface PredictionBarsProps {
  info: Info;
  predictions: (number | null)[];
  chosen?: number | null;
  /** The actions to show, if not all. */
  only?: number[];
}

/** The prediction array: a bar for each action. */
export function PredictionBars({ info, predictions, chosen, only }: PredictionBarsProps) {
  const bars = [...predictions.entries()].filter(([action]) => only?.includes(action) ?? true);
  return (
    <dl className="prediction-bars small" aria-label="Prediction array">
      {bars.map(([action, value]) => (
        <div key={actionName(info, action)} data-chosen={action === chosen}>
          <dt className="truncate">{actionName(info, action)}</dt>
          <dd>
            <span className="bar">
              <i style={{ width: `${Math.max(0, (100 * (value ?? 0)) / info.payoff_range)}%` }} />
            </span>
            <span className="num">{value === null ? "no rule" : formatPayoff(value, info)}</span>
          </dd>
        </div>
      ))}
    </dl>
  );
}
