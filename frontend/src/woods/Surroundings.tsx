import "./woods.css";
import type { Info, Rule } from "../population/rules";
import { ACTIONS, arrow, moved } from "./geometry";

const KINDS = [
  { symbols: /\./, color: "var(--blank)" },
  { symbols: /[OQ]/, color: "var(--rock-q)" },
  { symbols: /[FG]/, color: "var(--food-f)" },
];

/** A condition's part for a remembered view: whether there is one, and the move that left it. */
const HEAD = /^(?<isSeen>.)(?<move>...)/;

/** A rule as 3×3 pictures: the present view with its move, then each remembered view. */
export function Surroundings({ info, rule }: { info: Info; rule: Rule }) {
  const sides = ACTIONS.length;
  const sensorsOf = (view: number) => rule.sensors?.slice(sides * view, sides * (view + 1)) ?? [];
  const remembered = info.input_groups.slice(
    sides,
    sides - 1 + (rule.sensors?.length ?? 0) / sides,
  );
  return (
    <>
      <View sensors={sensorsOf(0)} action={rule.action} isRemembered={false} />
      {remembered.map(({ start }, age) => {
        const { isSeen, move = "#" } = HEAD.exec(rule.condition.slice(start))?.groups ?? {};
        const action = isSeen === "0" || move.includes("#") ? undefined : Number.parseInt(move, 2);
        const sensors = isSeen === "0" ? [] : sensorsOf(age + 1);
        return <View key={start} sensors={sensors} action={action} isRemembered />;
      })}
    </>
  );
}

interface ViewProps {
  sensors: string[];
  action?: number;
  isRemembered: boolean;
}

/** The kinds of cell that a rule accepts on each side. */
function View({ sensors, action, isRemembered }: ViewProps) {
  return (
    <svg
      className="surroundings"
      data-remembered={isRemembered}
      viewBox="0 0 3 3"
      aria-hidden="true"
    >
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
      {action !== undefined && <path d={arrow([1, 1], action, 0.4)} />}
    </svg>
  );
}
