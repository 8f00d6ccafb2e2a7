/** Changes to a map. They put up with faulty rows, which the server is there to report. */
import { type Place, sizeOf } from "./geometry";

/** A paste can be of any size. Past this, only the server's refusal is shown. */
const MAX_DRAWN_SIDE = 200;

export interface Drawing {
  text: string;
  /** The rows from before the map was made smaller, for when it grows again. */
  uncropped?: string[];
}

export function rowsOf(text: string): string[] {
  const lines = text.trim().split("\n").slice(0, MAX_DRAWN_SIDE);
  return lines.map((line) => line.trim().slice(0, MAX_DRAWN_SIDE));
}

export function painted(drawing: Drawing, places: Place[], symbol: string): Drawing {
  const rows = rowsOf(drawing.text);
  for (const [row, column] of places) {
    const line = (rows[row] ?? "").padEnd(column, ".");
    rows[row] = line.slice(0, column) + symbol + line.slice(column + 1);
  }
  return { ...drawing, text: rows.join("\n") };
}

export function resized(drawing: Drawing, change: { width?: number; height?: number }): Drawing {
  const [rows, before] = [rowsOf(drawing.text), drawing.uncropped ?? []];
  const uncropped = Array.from({ length: Math.max(rows.length, before.length) }, (_, row) => {
    const shown = rows[row] ?? "";
    return shown + (before[row] ?? "").slice(shown.length);
  });
  const { width, height } = { ...sizeOf(rows), ...change };
  const cropped = Array.from({ length: height }, (_, row) =>
    (uncropped[row] ?? "").padEnd(width, ".").slice(0, width),
  );
  return { text: cropped.join("\n"), uncropped };
}

/** The cells at a refusal's place, which may be a whole row. */
export function faultsAt([row, column]: number[], rows: string[]): Place[] {
  if (row === undefined) return [];
  const columns = column === undefined ? [...Array(sizeOf(rows).width).keys()] : [column];
  return columns.map((each) => [row, each]);
}
