import "./woods.css";
import { memo } from "react";
import { type Place, squares } from "./geometry";

function leaves(places: Place[]): string {
  return places
    .map(([row, column]) => `M${column + 0.5} ${row + 0.3}q0-.24 .26-.24q0 .24-.26 .24z`)
    .join("");
}

/** The cells of a map, in units of one cell. Unknown symbols are left as holes. */
export const Terrain = memo(({ rows }: { rows: string[] }) => {
  const holding = (symbols: string) =>
    rows.flatMap((text, row) =>
      [...text].flatMap((symbol, column): Place[] =>
        symbols.includes(symbol) ? [[row, column]] : [],
      ),
    );
  const fruit = (symbol: string, radius: number) =>
    squares(
      holding(symbol).map(([row, column]) => [row + 0.07, column]),
      0.18,
      radius,
    );
  return (
    <g>
      <path d={squares(holding(".FG"), 0.04, 0.14)} fill="var(--ground)" />
      <path d={squares(holding("O"), 0.04, 0.22)} fill="var(--rock-o)" />
      <path d={squares(holding("Q"), 0.04, 0.22)} fill="var(--rock-q)" />
      <path d={fruit("F", 0.32)} fill="var(--food-f)" />
      <path d={fruit("G", 0.32)} fill="var(--food-g)" />
      <path d={leaves(holding("FG"))} fill="var(--good)" />
    </g>
  );
});
