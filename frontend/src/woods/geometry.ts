import type { Schemas } from "../api/client";

export type Survey = Schemas["MapSurvey"];
/** A row and a column. Beyond the map's edges, the map repeats. */
export type Place = readonly [row: number, column: number];

/** The step of each action, clockwise from north. */
export function stepOf(action: number): Place {
  const angle = (action * Math.PI) / 4;
  return [Math.round(-Math.cos(angle)), Math.round(Math.sin(angle))];
}

export const ACTIONS = [0, 1, 2, 3, 4, 5, 6, 7];
export const COMPASS = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"];

/** With a register, the actions are the eight moves over again for each write. */
export function withSameWrite(action: number): number[] {
  return ACTIONS.map((move) => action - (action % ACTIONS.length) + move);
}

export function moved([row, column]: Place, action: number, distance = 1): Place {
  const [down, right] = stepOf(action);
  return [row + distance * down, column + distance * right];
}

export function sizeOf(rows: string[]) {
  return { width: Math.max(1, ...rows.map((row) => row.length)), height: Math.max(1, rows.length) };
}

export function isOnMap(rows: string[], [row, column]: Place): boolean {
  const { width, height } = sizeOf(rows);
  return row >= 0 && column >= 0 && row < height && column < width;
}

/** The cells of a straight line, with both its ends. */
export function line([row, column]: Place, [toRow, toColumn]: Place): Place[] {
  const [down, right] = [toRow - row, toColumn - column];
  const steps = Math.max(1, Math.abs(down), Math.abs(right));
  return Array.from({ length: steps + 1 }, (_, step) => [
    row + Math.round((down * step) / steps),
    column + Math.round((right * step) / steps),
  ]);
}

export function wrapped(rows: string[], [row, column]: Place): Place {
  const { width, height } = sizeOf(rows);
  return [((row % height) + height) % height, ((column % width) + width) % width];
}

export function symbolAt(rows: string[], place: Place): string {
  const [row, column] = wrapped(rows, place);
  return rows[row]?.[column] ?? ".";
}

/** The rows of the part of the map that reaches this far from a place. */
export function around(rows: string[], [row, column]: Place, down: number, across = down) {
  const offsets = (reach: number) => Array.from({ length: 2 * reach + 1 }, (_, at) => at - reach);
  return offsets(down).map((y) =>
    offsets(across)
      .map((x) => symbolAt(rows, [row + y, column + x]))
      .join(""),
  );
}

/** The number of the blank cell at this place, or -1. */
export function cellAt(survey: Survey, [row, column]: Place): number {
  return survey.cells.findIndex((cell) => cell[0] === row && cell[1] === column);
}

export function placeOf(survey: Survey, cell: number): Place {
  const [row = 0, column = 0] = survey.cells[cell] ?? [];
  return [row, column];
}

export function placesOf(survey: Survey, cells: number[]): Place[] {
  return cells.map((cell) => placeOf(survey, cell));
}

/** One SVG path of rounded squares. A path for each kind of thing keeps a large map quick. */
export function squares(places: Place[], inset: number, radius: number): string {
  const side = 1 - 2 * (inset + radius);
  const corner = (x: number, y: number) => `a${radius} ${radius} 0 0 1 ${x * radius} ${y * radius}`;
  const outline = `h${side}${corner(1, 1)}v${side}${corner(-1, 1)}h${-side}${corner(-1, -1)}v${-side}${corner(1, -1)}z`;
  return places
    .map(([row, column]) => `M${column + inset + radius} ${row + inset}${outline}`)
    .join("");
}

/** An SVG path of an arrow through the middle of a cell. */
export function arrow([row, column]: Place, action: number, reach = 0.22): string {
  const point = (turn: number, distance: number) => {
    const angle = (action / 4 + turn) * Math.PI;
    const [x, y] = [Math.sin(angle) * distance, -Math.cos(angle) * distance];
    return `${(column + 0.5 + x).toFixed(2)} ${(row + 0.5 + y).toFixed(2)}`;
  };
  const barb = 0.72 * reach;
  return `M${point(1, reach)}L${point(0, reach)}M${point(-0.42, barb)}L${point(0, reach)}L${point(0.42, barb)}`;
}
