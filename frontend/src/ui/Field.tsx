import { cloneElement, type HTMLAttributes, type ReactElement, type ReactNode, useId } from "react";
import { Help } from "./Help";
import { MathSymbol } from "./MathSymbol";

interface FieldProps {
  label: string;
  /** As in the literature, such as θ_GA. */
  symbol?: string;
  /** Shown under the control, unless there is an error. */
  hint?: ReactNode;
  /** Shown behind a question mark. */
  help?: ReactNode;
  /** At the far end of the label's line. */
  aside?: ReactNode;
  error?: string;
  /** One input, select or textarea. */
  children: ReactElement<HTMLAttributes<HTMLElement>>;
}

export function Field({ label, symbol, hint, help, aside, error, children }: FieldProps) {
  const id = useId();
  const note = error ?? hint;
  return (
    <div className="field">
      <div className="field-label">
        <label htmlFor={id}>
          {label} {symbol && <MathSymbol symbol={symbol} />}
        </label>
        {help && <Help topic={label}>{help}</Help>}
        {aside && <span className="push">{aside}</span>}
      </div>
      {cloneElement(children, {
        id,
        "aria-invalid": error ? true : undefined,
        "aria-describedby": note ? `${id}-note` : undefined,
      })}
      {note && (
        <p
          id={`${id}-note`}
          className={error ? "small field-error" : "small muted"}
          role={error ? "alert" : undefined}
        >
          {note}
        </p>
      )}
    </div>
  );
}
