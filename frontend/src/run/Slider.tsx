import type { ReactNode } from "react";

interface SliderProps {
  label: string;
  hint: string;
  /** The notches run from 0 to `last`. */
  last: number;
  notch: number;
  /** What the present notch stands for. */
  words: string;
  className?: string;
  onChange: (notch: number) => void;
  children?: ReactNode;
}

export function Slider({
  label,
  hint,
  last,
  notch,
  words,
  className = "",
  onChange,
  children,
}: SliderProps) {
  return (
    <div className={`slider ${className}`} title={hint}>
      <span className="muted">{label}</span>
      <input
        type="range"
        aria-label={label}
        aria-valuetext={words}
        max={last || 1}
        value={last ? notch : 1}
        disabled={last === 0}
        onChange={({ target }) => onChange(target.valueAsNumber)}
      />
      <span className="slider-value num">{words}</span>
      {children}
    </div>
  );
}
