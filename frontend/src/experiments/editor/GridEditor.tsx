import { X } from "lucide-react";
import { useState } from "react";
import { numberOrText } from "../../form/FieldInput";
import { choiceLabel, type SpecField } from "../../form/schema";
import { Button, Field, IconButton, toggled } from "../../ui";
import type { DraftExperiment } from "../api";
import { counts, useAllFields } from "../fields";
import { VARIES } from "./plan";
import { SettingPicker } from "./SettingPicker";
import { kindsOf, useFirstTask } from "./tasks";

type Grid = Record<string, unknown[]>;

interface AxisProps {
  path: string;
  field?: SpecField;
  values: unknown[];
  error?: string;
  onChange: (values: unknown[] | undefined) => void;
}

// The comma of "0,05" or "1,000" separates nothing, so the server refuses such a value.
const SEPARATORS = /(?:\s|;|,(?!\d))+|,(?=\d+\.)/;
const COMMA_HINT = "Put a space after each comma, as in 0, 100, and write a decimal as 0.5";

function Axis({ path, field, values, error, onChange }: AxisProps) {
  const [typed, setTyped] = useState(values.join(", "));
  const label = field?.title ?? path;
  const type = (text: string) => {
    setTyped(text);
    onChange(text.split(SEPARATORS).filter(Boolean).map(numberOrText));
  };
  const remove = (
    <IconButton
      compact
      icon={X}
      label={`Stop varying ${label}`}
      onClick={() => onChange(undefined)}
    />
  );
  return (
    <Field
      label={label}
      symbol={field?.symbol}
      help={field?.description}
      aside={remove}
      error={error && values.some((value) => /\d,\d/.test(String(value))) ? COMMA_HINT : error}
      hint={!field?.choices && "Several values, such as 0.1, 0.2"}
    >
      {field?.choices ? (
        <fieldset className="row" aria-label={label}>
          {field.choices.map((choice) => (
            <Button
              key={String(choice)}
              aria-pressed={values.includes(choice)}
              onClick={() => onChange(toggled(values, choice))}
            >
              {choiceLabel(choice, field)}
            </Button>
          ))}
        </fieldset>
      ) : (
        <input autoComplete="off" value={typed} onChange={({ target }) => type(target.value)} />
      )}
    </Field>
  );
}

interface GridEditorProps {
  draft: DraftExperiment;
  /** What the variants run with, by path, which a new axis starts from. */
  values: Record<string, unknown>;
  /** The paths of the settings that it would be no use to vary. */
  idle: string[];
  errors: Record<string, string>;
  onChange: (grid: Grid) => void;
}

export function GridEditor({ draft, values: running, idle, errors, onChange }: GridEditorProps) {
  const fields = useAllFields(kindsOf(draft), useFirstTask(draft));
  const { grid = {} } = draft;
  const set = (path: string, values: unknown[] | undefined) => {
    const { [path]: _, ...others } = grid;
    onChange(values ? { ...grid, [path]: values } : others);
  };
  const add = ({ path, choices, default: usual }: SpecField) => {
    const current = [running[path] ?? usual].filter((value) => value != null && value !== VARIES);
    const pair = [...new Set([...current, ...(choices ?? [])])].slice(0, 2);
    set(path, choices?.filter((choice) => pair.includes(choice)) ?? current);
  };
  return (
    <div className="stack">
      {Object.entries(grid)
        .filter(([path]) => path !== "environment")
        .map(([path, values]) => (
          <Axis
            key={path}
            path={path}
            field={fields.find((field) => field.path === path)}
            values={[values].flat()}
            error={errors[`grid.${path}`]}
            onChange={(next) => set(path, next)}
          />
        ))}
      <SettingPicker
        label="Vary a setting"
        fields={fields.filter(
          (field) =>
            !(field.path in grid) &&
            !idle.includes(field.path) &&
            field.type !== "array" &&
            counts(field, draft),
        )}
        onPick={add}
      />
    </div>
  );
}
