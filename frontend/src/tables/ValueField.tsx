import type { Schemas } from "../api/client";
import { Field } from "../ui";

type Column = Schemas["NumericColumn"];

const DAY = 86_400;

/** Dates are held as seconds since 1970, and times as seconds since 0:00. */
function inputFor({ form, usual, quantiles }: Column) {
  if (form?.kind === "time") {
    const parts = [usual / 3600, (usual / 60) % 60, usual % 60];
    return { defaultValue: parts.map((part) => `${Math.floor(part)}`.padStart(2, "0")).join(":") };
  }
  if (form?.kind !== "date") return { type: "number", step: "any", defaultValue: usual };
  const moment = new Date(usual * 1000).toISOString();
  return quantiles.every((edge) => edge % DAY === 0)
    ? { type: "date", defaultValue: moment.slice(0, 10) }
    : { type: "datetime-local", step: 1, defaultValue: moment.slice(0, 19) };
}

/** For a number, an amount, a date or a time of a row to predict. */
export function ValueField({ column }: { column: Column }) {
  const unit = `${column.form?.prefix ?? ""}${column.form?.suffix ?? ""}`.trim();
  return (
    <Field label={column.name} aside={unit && <span className="muted value-unit">{unit}</span>}>
      <input name={column.name} {...inputFor(column)} />
    </Field>
  );
}

/** What was typed, as a file would have it. There, a bare 0.5 is not a percentage. */
export function asCell(column: Schemas["Table"]["columns"][number], typed: string): string {
  return typed && "form" in column && column.form?.kind === "percent" ? `${typed}%` : typed;
}
