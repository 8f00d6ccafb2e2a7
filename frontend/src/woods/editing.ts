/** Changes to a map's rows. They put up with faulty rows, which the server is there to report. */
import { type Place, sizeOf } from "./geometry";

export function painted(rows: string[], [row, column]: Place, symbol: string): string[] {
  const text = (rows[row] ?? "").padEnd(column, ".");
  return rows.with(row, text.slice(0, column) + symbol + text.slice(column + 1));
}

export function resized(rows: string[], change: { width?: number; height?: number }): string[] {
  const { width, height } = { ...sizeOf(rows), ...change };
  return Array.from({ length: height }, (_, row) =>
    (rows[row] ?? "").padEnd(width, ".").slice(0, width),
  );
}

/** The place that a refusal names, such as "row 3, column 5" or "Row 4". */
export function faultsIn(message: string, rows: string[]): Place[] {
  const [, row, column] = /row (\d+)(?:, column (\d+))?/i.exec(message) ?? [];
  if (!row) return [];
  const columns = column ? [Number(column) - 1] : [...Array(sizeOf(rows).width).keys()];
  return columns.map((place) => [Number(row) - 1, place]);
}
