import { useEffect, useState } from "react";
import { prefersStill } from "../ui";
import { isOnMap, moved, type Place, sizeOf, stepOf, wrapped } from "./geometry";
import { hasEnded, type Stride } from "./useWalker";

/** The creature itself, one cell large, around the origin and facing north. */
function Creature() {
  return (
    <g className="creature">
      <path className="feelers" d="M-.09-.3Q-.12-.46-.25-.5M.09-.3Q.12-.46.25-.5" />
      <ellipse className="body" cy={0.04} rx={0.33} ry={0.4} />
      {[-0.13, 0.13].map((x) => (
        <g key={x}>
          <circle cx={x} cy={-0.12} r={0.105} fill="#fff" />
          <circle cx={x} cy={-0.155} r={0.052} fill="#18212c" />
        </g>
      ))}
    </g>
  );
}

export function Standing({ place, action }: { place: Place; action: number }) {
  return (
    <g transform={`translate(${place[1] + 0.5} ${place[0] + 0.5}) rotate(${45 * action})`}>
      <Creature />
    </g>
  );
}

/** Runs from 0 to 1 over the stride's time. */
function useProgress(stride: Stride): number {
  const [frame, setFrame] = useState({ stride, progress: 0 });
  useEffect(() => {
    const started = performance.now();
    let request = requestAnimationFrame(function draw() {
      const progress = Math.min(1, (performance.now() - started) / stride.milliseconds);
      setFrame({ stride, progress: prefersStill.matches ? 1 : progress });
      if (progress < 1) request = requestAnimationFrame(draw);
    });
    return () => cancelAnimationFrame(request);
  }, [stride]);
  return frame.stride === stride ? frame.progress : 0;
}

/** The shifts, by whole maps, that bring each of these places or a neighbour into view. */
function shiftsFor(rows: string[], places: Place[]): string[] {
  const { width, height } = sizeOf(rows);
  const shifts = places.flatMap(([row, column]) =>
    [1, 3, 5, 7].map((corner) => {
      const [down, right] = stepOf(corner);
      const x = -width * Math.floor((column + 0.5 + right) / width);
      return `${x} ${-height * Math.floor((row + 0.5 + down) / height)}`;
    }),
  );
  return [...new Set(shifts)];
}

/** The way so far, which leaves by one edge of the map and enters by the other. */
function Trail({ rows, points }: { rows: string[]; points: Place[] }) {
  return (
    // A nested svg clips at the map's edges, even where the box around it is wider.
    <svg {...sizeOf(rows)} aria-hidden="true">
      {shiftsFor(rows, points).map((shift) => (
        <g key={shift} transform={`translate(${shift})`}>
          {points.slice(0, -1).map(([row, column], from) => {
            const [toRow, toColumn] = points[from + 1] as Place;
            return (
              <path
                // biome-ignore lint/suspicious/noArrayIndexKey: a trail may cross itself
                key={from}
                className="trail"
                d={`M${column + 0.5} ${row + 0.5}L${toColumn + 0.5} ${toRow + 0.5}`}
                opacity={0.85 * 0.87 ** (points.length - 2 - from)}
              />
            );
          })}
        </g>
      ))}
    </svg>
  );
}

export function Animat({ rows, stride }: { rows: string[]; stride: Stride }) {
  const { move, trail, phase } = stride;
  const progress = useProgress(stride);
  const travelled = phase === "appearing" ? 0 : hasEnded(stride) ? 1 : progress;
  const eased = travelled * travelled * (3 - 2 * travelled);
  // Against a rock it only leans forward and back.
  const distance = move.to === move.cell ? 0.28 * Math.sin(Math.PI * eased) : eased;
  const from = trail.at(-1) as Place;
  const place = moved(from, move.action, distance);
  const [y, x] = wrapped(rows, [place[0] + 0.5, place[1] + 0.5]);

  // About the same size on the screen, whether the map is small or large.
  const { width, height } = sizeOf(rows);
  const stature = Math.min(4, Math.max(0.9, width / 23, height / 12));
  // There is only ever one, and it is whole: it shrinks into one edge and grows out of the other.
  const crosses = move.to !== move.cell && !isOnMap(rows, moved(wrapped(rows, from), move.action));
  const size =
    phase === "appearing" ? Math.min(1, 4 * progress) : crosses ? Math.abs(1 - 2 * eased) : 1;
  const opacity = hasEnded(stride) && !prefersStill.matches ? Math.min(1, 4 * (1 - progress)) : 1;
  const ripples = phase === "appearing" || phase === "food";
  const ripple = phase === "appearing" ? 1 - progress : progress;
  return (
    <g className="animat" opacity={opacity}>
      <Trail rows={rows} points={[...trail, place]} />
      {ripples && (
        <circle
          className="ripple"
          data-phase={phase}
          cx={x}
          cy={y}
          r={stature * (0.4 + ripple)}
          opacity={Math.min(1 - ripple, 4 * (1 - progress))}
        />
      )}
      <g transform={`translate(${x} ${y}) rotate(${45 * move.action}) scale(${stature * size})`}>
        <circle className="halo" r={0.62} />
        <Creature />
      </g>
    </g>
  );
}
