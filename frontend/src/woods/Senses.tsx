import { formatNumber } from "../ui";
import { Standing } from "./Animat";
import { ACTIONS, around, COMPASS, moved, type Place, squares } from "./geometry";
import { Terrain } from "./Terrain";

interface SensesProps {
  rows: string[];
  place: Place;
  predictions: (number | null)[];
  action: number;
}

function formatPrediction(value: number | null | undefined) {
  return formatNumber(value, value != null && value < 9.5 ? 1 : 0);
}

/** The eight cells that the animat senses, and the payoff that it predicts for a move to each. */
export function Senses({ rows, place, predictions, action }: SensesProps) {
  const spoken = ACTIONS.map((move) => `${COMPASS[move]} ${formatPrediction(predictions[move])}`);
  return (
    <svg
      className="senses"
      viewBox="0 0 3 3"
      role="img"
      aria-label={`Predicted payoffs: ${spoken.join(", ")}`}
    >
      <Terrain rows={around(rows, place, 1)} />
      <path className="chosen" d={squares([moved([1, 1], action)], 0.04, 0.16)} />
      <Standing place={[1, 1]} action={action} />
      {ACTIONS.map((move) => {
        const [y, x] = moved([1, 1], move);
        return (
          <g key={move} transform={`translate(${x + 0.5} ${y + 0.72})`} data-best={move === action}>
            <rect x={-0.37} y={-0.16} width={0.74} height={0.32} rx={0.1} />
            <text transform="scale(.01)" y={9}>
              {formatPrediction(predictions[move])}
            </text>
          </g>
        );
      })}
    </svg>
  );
}
