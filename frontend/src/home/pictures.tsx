/** The small pictures on the home page's cards. They illustrate a task, and show no data. */
import type { ReactNode } from "react";

const CELL = 22;

function Picture({ children }: { children: ReactNode }) {
  return (
    <svg className="starter-picture" viewBox="0 0 286 110" aria-hidden="true">
      {children}
    </svg>
  );
}

const WOODS = [".............", ".OOF..OOF..OO", ".OOO..OOO..OO", ".OOO..OOO..OO", "............."];
const CELL_COLORS: Record<string, string> = {
  ".": "var(--surface)",
  O: "var(--border-strong)",
  F: "var(--series-3)",
};

export function WoodsPicture() {
  const cells = WOODS.flatMap((row, y) => [...row].map((symbol, x) => ({ symbol, x, y })));
  return (
    <Picture>
      {cells.map(({ symbol, x, y }) => (
        <rect
          key={`${x} ${y}`}
          x={x * CELL + 1}
          y={y * CELL + 1}
          width={20}
          height={20}
          rx={symbol === "F" ? 10 : 4}
          fill={CELL_COLORS[symbol]}
        />
      ))}
      <path
        d="M143 99L121 77V55L99 33"
        className="stroke"
        stroke="var(--accent)"
        strokeDasharray="1 6"
      />
      <circle cx={99} cy={33} r={7} fill="var(--accent)" />
    </Picture>
  );
}

export function MultiplexerPicture() {
  const bits = [..."10100101101"].map((bit, place) => ({ bit, place }));
  const addressed = 3 + 0b101;
  return (
    <Picture>
      {bits.map(({ bit, place }) => {
        const x = 8 + place * 24 + (place < 3 ? 0 : 8);
        const [fill, ink] =
          place < 3
            ? ["--accent", "--on-accent"]
            : place === addressed
              ? ["--series-3", "--on-accent"]
              : ["--surface", "--muted"];
        return (
          <g key={place}>
            <rect x={x} y={52} width={22} height={28} rx={4} fill={`var(${fill})`} />
            <text x={x + 11} y={71} className="mono" textAnchor="middle" fill={`var(${ink})`}>
              {bit}
            </text>
          </g>
        );
      })}
      <path d="M43 45C43 10 219 10 219 45m-8-5l8 5l3-9" className="stroke" stroke="var(--accent)" />
    </Picture>
  );
}

export function SelectionPicture() {
  return (
    <Picture>
      <path d="M14 8V100H276" className="stroke" stroke="var(--border-strong)" />
      <path d="M22 90C110 89 200 84 272 60" className="stroke" stroke="var(--series-1)" />
      <path d="M22 90C90 88 70 16 150 16H272" className="stroke" stroke="var(--series-2)" />
      <path d="M22 90C130 88 110 22 200 21H272" className="stroke" stroke="var(--series-3)" />
    </Picture>
  );
}
