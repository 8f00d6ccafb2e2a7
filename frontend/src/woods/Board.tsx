import { type KeyboardEvent, type PointerEvent, type ReactNode, useState } from "react";
import { moved, type Place, sizeOf, squares, symbolAt, wrapped } from "./geometry";
import { Terrain } from "./Terrain";

const MAX_CELL_PIXELS = 52;
const KEY_ACTIONS: Record<string, number> = {
  ArrowUp: 0,
  ArrowRight: 2,
  ArrowDown: 4,
  ArrowLeft: 6,
};
const SYMBOL_NAMES: Record<string, string> = { O: "rock", Q: "rock", F: "food", G: "food" };

interface BoardProps {
  rows: string[];
  label: string;
  /** Called on a click, and on Enter or Space at the cursor that the arrow keys move. */
  onPick?: (place: Place) => void;
  /** Dragging picks every cell on the way. */
  paints?: boolean;
  /** Drawn over the cells, in units of one cell. */
  children?: ReactNode;
  /** Drawn on a layer of its own, so that moving it does not repaint the map. */
  moving?: ReactNode;
}

export function Board({ rows, label, onPick, paints, children, moving }: BoardProps) {
  const { width, height } = sizeOf(rows);
  const viewBox = `0 0 ${width} ${height}`;
  const [anywhere, setCursor] = useState<Place>([0, 0]);
  const cursor = wrapped(rows, anywhere);

  const pickAt = ({ currentTarget, clientX, clientY }: PointerEvent<SVGSVGElement>) => {
    const toCells = currentTarget.getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toCells);
    if (x < 0 || y < 0 || x >= width || y >= height) return;
    const place: Place = [Math.floor(y), Math.floor(x)];
    setCursor(place);
    onPick?.(place);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const action = KEY_ACTIONS[event.key];
    if (action !== undefined) setCursor(moved(cursor, action));
    else if (event.key === "Enter" || event.key === " ") onPick?.(cursor);
    else return;
    event.preventDefault();
  };
  const controls = onPick && {
    role: "application",
    tabIndex: 0,
    onKeyDown,
    onPointerDown: paints ? pickAt : undefined,
    onPointerUp: paints ? undefined : pickAt,
    onPointerMove: (event: PointerEvent<SVGSVGElement>) => paints && event.buttons && pickAt(event),
  };
  return (
    <div
      className="board"
      data-paints={paints}
      style={{ aspectRatio: width / height, maxWidth: width * MAX_CELL_PIXELS }}
    >
      <svg viewBox={viewBox} role="img" aria-label={label} {...controls}>
        <Terrain rows={rows} />
        {children}
        <path className="cursor" d={squares([cursor], 0.02, 0.16)} />
      </svg>
      <svg className="moving" viewBox={viewBox} aria-hidden="true">
        {/* A nested svg clips at the map's edges, even where the box around it is wider. */}
        <svg width={width} height={height} aria-hidden="true">
          {moving}
        </svg>
      </svg>
      {onPick && (
        <span className="visually-hidden" aria-live="polite">
          Row {cursor[0] + 1}, column {cursor[1] + 1}:{" "}
          {SYMBOL_NAMES[symbolAt(rows, cursor)] ?? "blank"}
        </span>
      )}
    </div>
  );
}
