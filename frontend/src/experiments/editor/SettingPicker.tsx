import type { SpecField } from "../../form/schema";

interface SettingPickerProps {
  label: string;
  fields: SpecField[];
  onPick: (field: SpecField) => void;
}

function groupOf({ path, group, needs }: SpecField): string {
  if (needs) return "Plugins";
  if (path.startsWith("params.")) return group ?? "Learner";
  return path.startsWith("environment.") ? "Task" : "Run";
}

/** A list that adds one of the settings, and then stands ready for the next. */
export function SettingPicker({ label, fields, onPick }: SettingPickerProps) {
  const pick = (path: string) => {
    const field = fields.find((candidate) => candidate.path === path);
    if (field) onPick(field);
  };
  return (
    <select aria-label={label} value="" onChange={({ target }) => pick(target.value)}>
      <option value="">{label}…</option>
      {[...new Set(fields.map(groupOf))].map((group) => (
        <optgroup key={group} label={group}>
          {fields
            .filter((field) => groupOf(field) === group)
            .map(({ path, title, symbol }) => (
              <option key={path} value={path}>
                {symbol ? `${title} (${symbol})` : title}
              </option>
            ))}
        </optgroup>
      ))}
    </select>
  );
}
