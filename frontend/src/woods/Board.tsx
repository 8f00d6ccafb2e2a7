import {
  type KeyboardEvent,
  type MouseEvent,
  type PointerEvent,
  type ReactNode,
  useRef,
  useState,
} from "react";
import { isOnMap, line, moved, type Place, sizeOf, squares, symbolAt, wrapped } from "./geometry";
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
  /** Takes the place of clicks: called as the pointer is dragged, with every cell on its way. */
  onStroke?: (places: Place[]) => void;
  /** Drawn over the cells, in units of one cell. */
  children?: ReactNode;
  /** Drawn on a layer of its own, so that moving it does not repaint the map. */
  moving?: ReactNode;
}

function placeUnder({ currentTarget, clientX, clientY }: MouseEvent<SVGSVGElement>): Place {
  const toCells = currentTarget.getScreenCTM()?.inverse();
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toCells);
  return [Math.floor(y), Math.floor(x)];
}

export function Board({ rows, label, onPick, onStroke, children, moving }: BoardProps) {
  const { width, height } = sizeOf(rows);
  const viewBox = `0 0 ${width} ${height}`;
  const [anywhere, setCursor] = useState<Place>([0, 0]);
  const cursor = wrapped(rows, anywhere);
  const strokeEnd = useRef<Place>(cursor);

  const onClick = (event: MouseEvent<SVGSVGElement>) => {
    const place = placeUnder(event);
    if (!isOnMap(rows, place)) return;
    setCursor(place);
    onPick?.(place);
  };
  const strokeTo = (place: Place) => {
    const places = line(strokeEnd.current, place).filter((passed) => isOnMap(rows, passed));
    strokeEnd.current = place;
    if (places.length === 0) return;
    setCursor(places.at(-1) as Place);
    onStroke?.(places);
  };
  const onPointerDown = (event: PointerEvent<SVGSVGElement>) => {
    if (!event.isPrimary || event.button !== 0) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    strokeEnd.current = placeUnder(event);
    strokeTo(strokeEnd.current);
  };
  const onPointerMove = (event: PointerEvent<SVGSVGElement>) => {
    if (event.currentTarget.hasPointerCapture(event.pointerId)) strokeTo(placeUnder(event));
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
    ...(onStroke ? { onPointerDown, onPointerMove } : { onClick }),
  };
  return (
    <div
      className="board"
      data-paints={onStroke !== undefined}
      style={{ aspectRatio: width / height, maxWidth: width * MAX_CELL_PIXELS }}
    >
      <svg viewBox={viewBox} role="img" aria-label={label} {...controls}>
        <Terrain rows={rows} />
        {children}
        <path className="cursor" d={squares([cursor], 0.02, 0.16)} />
      </svg>
      <svg className="moving" viewBox={viewBox} aria-hidden="true">
        {moving}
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
