import "./woods.css";
import { arrow, moved } from "./geometry";

const KINDS = [
  { symbols: /\./, color: "var(--blank)" },
  { symbols: /[OQ]/, color: "var(--rock-q)" },
  { symbols: /[FG]/, color: "var(--food-f)" },
];

/** A rule as a 3×3 picture: the kinds of cell that it accepts on each side, and its move. */
export function Surroundings({ sensors, action }: { sensors: string[]; action: number }) {
  return (
    <svg className="surroundings" viewBox="0 0 3 3" aria-hidden="true">
      {sensors.flatMap((accepted, side) => {
        const [row, column] = moved([1, 1], side);
        const kinds = KINDS.filter(({ symbols }) => symbols.test(accepted));
        if (kinds.length === KINDS.length) {
          // A larger dot: any kind of cell will do, but not every type of rock or food.
          const radius = accepted === ".OQFG" ? 0.08 : 0.22;
          return <circle key={`${row} ${column}`} cx={column + 0.5} cy={row + 0.5} r={radius} />;
        }
        const width = 0.9 / kinds.length;
        return kinds.map(({ color }, part) => (
          <rect
            key={`${row} ${column} ${color}`}
            x={column + 0.05 + part * width}
            y={row + 0.05}
            width={width}
            height={0.9}
            fill={color}
          />
        ));
      })}
      <path d={arrow([1, 1], action, 0.4)} />
    </svg>
  );
}
