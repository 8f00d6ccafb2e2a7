import "./form.css";
import { useState } from "react";
import type { DraftSpec } from "../api/runs";
import { isSame, valueAt, withValue } from "./draft";
import { FieldInput } from "./FieldInput";
import type { SpecField } from "./schema";

export interface Editing {
  draft: DraftSpec;
  /** A full spec, with the value that each field gets if it is left out. */
  fallbacks: unknown;
  errors: Record<string, string>;
  onChange: (draft: DraftSpec) => void;
}

type FieldsProps = Editing & { fields: SpecField[] };

function fallbackOf(field: SpecField, fallbacks: unknown): unknown {
  return valueAt(fallbacks, field.path) ?? field.default;
}

export function Fields({ fields, draft, fallbacks, errors, onChange }: FieldsProps) {
  return fields.map((field) => (
    <FieldInput
      key={field.path}
      field={field}
      value={valueAt(draft, field.path) ?? undefined}
      fallback={fallbackOf(field, fallbacks)}
      error={errors[field.path]}
      onChange={(value) => onChange(withValue(draft, field.path, value))}
    />
  ));
}

/** Fields behind a fold, under their groups' headings. An error in one opens the fold. */
export function FoldedFields({ fields, ...editing }: FieldsProps) {
  const [open, setOpen] = useState(false);
  if (!open && fields.some((field) => editing.errors[field.path])) setOpen(true);
  const changed = fields.filter((field) => {
    const value = valueAt(editing.draft, field.path);
    return value != null && !isSame(value, fallbackOf(field, editing.fallbacks));
  });
  const groups = Map.groupBy(fields, (field) => field.group ?? "General");
  return (
    <details className="fold" open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        {fields.length} more settings
        {changed.length > 0 && <span className="muted">, {changed.length} changed</span>}
      </summary>
      {[...groups].map(([group, members]) => (
        <fieldset key={group} className="form-group">
          <legend>{group}</legend>
          <div className="fields">
            <Fields fields={members} {...editing} />
          </div>
        </fieldset>
      ))}
    </details>
  );
}
