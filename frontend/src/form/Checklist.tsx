import type { HTMLAttributes } from "react";
import { toggled } from "../ui";
import { choiceLabel, type SpecField } from "./schema";

interface ChecklistProps extends Omit<HTMLAttributes<HTMLElement>, "onChange"> {
  field: SpecField;
  ticked: string[];
  onChange: (ticked: string[]) => void;
}

/** For a setting that is a list of names. One that is ticked is listed, even if it is not known. */
export function Checklist({ field, ticked, onChange, ...attributes }: ChecklistProps) {
  return (
    <fieldset className="checklist" aria-label={field.title} {...attributes}>
      {[...new Set([...(field.members ?? []), ...ticked])].map((name) => (
        <label key={name}>
          <input
            type="checkbox"
            checked={ticked.includes(name)}
            onChange={() => onChange(toggled(ticked, name))}
          />
          <span>
            {choiceLabel(name)} <span className="small muted">{field.summaries?.[name]}</span>
          </span>
        </label>
      ))}
    </fieldset>
  );
}
