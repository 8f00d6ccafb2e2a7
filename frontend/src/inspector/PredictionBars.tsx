import { formatPayoff } from "../population/columns";
import { actionName, type Info } from "../population/rules";

interface PredictionBarsProps {
  info: Info;
  predictions: (number | null)[];
  chosen?: number | null;
}

/** The prediction array: a bar for each action. */
export function PredictionBars({ info, predictions, chosen }: PredictionBarsProps) {
  return (
    <dl className="prediction-bars small" aria-label="Prediction array">
      {predictions.map((value, action) => (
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
