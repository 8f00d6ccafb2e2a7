import type { ReactNode } from "react";
import type { Axis } from "../regions/Frame";
import { formatCompact, formatPrecise } from "../ui";

const SIDE = 1000;
const MARGIN = 0.08;
const MOST_TICKS = 7;

export type Scale = Axis & { place: (value: number) => number };

/** An axis with round ticks that holds these values. `place` goes from 0 to 1 along it. */
export function scaleOver(name: string, values: number[]): Scale {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const margin = MARGIN * (most - least) || Math.abs(most) || 1;
  const [low, span] = [least - margin, most - least + 2 * margin];
  const place = (value: number) => (value - low) / span;

  const power = 10 ** Math.floor(Math.log10(span / MOST_TICKS));
  const step = power * ([1, 2, 5].find((factor) => span / (factor * power) <= MOST_TICKS) ?? 10);
  const format = step >= 10_000 ? formatCompact : formatPrecise;
  const ticks = Array.from({ length: MOST_TICKS + 1 }, (_, n) => (Math.ceil(low / step) + n) * step)
    .map((value) => ({ at: place(value), label: format(value) }))
    .filter(({ at }) => at <= 1);
  return { name, ticks, place };
}

/** For a path on a `Sheet`, from shares of the way across and up. */
export function point(across: number, up: number): string {
  return `${(SIDE * across).toFixed(1)} ${(SIDE * (1 - up)).toFixed(1)}`;
}

/** Fills a `Frame` with paths, whose strokes keep their width. */
export function Sheet({ children }: { children: ReactNode }) {
  return (
    // biome-ignore lint/a11y/noSvgWithoutTitle: the frame around it has the label
    <svg className="fit-sheet" viewBox={`0 0 ${SIDE} ${SIDE}`} preserveAspectRatio="none">
      {children}
    </svg>
  );
}
