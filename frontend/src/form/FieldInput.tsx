import "./form.css";
import { RotateCcw } from "lucide-react";
import { useState } from "react";
import { Field, IconButton } from "../ui";
import { Checklist } from "./Checklist";
import { choiceLabel, labelOf, type SpecField } from "./schema";

interface FieldInputProps {
  field: SpecField;
  /** Undefined while the field is left out. */
  value: unknown;
  /** What the field gets if it is left out. */
  fallback?: unknown;
  error?: string;
  onChange: (value: unknown) => void;
}

function toText(value: unknown): string {
  return Array.isArray(value) ? value.join("\n") : String(value ?? "");
}

/** As the pages write numbers: 2,000. The comma of 0,05 or 1,5 is no such separator. */
const GROUPED_DIGITS = /^\s*-?[1-9]\d{0,2}(,\d{3})+(\.\d*)?\s*$/;

/** Text that is no number goes to the server as it is, which then says what is allowed. */
export function numberOrText(text: string): number | string {
  return Number.isFinite(Number(text)) ? Number(text) : text;
}

/** The same for a field that holds one number, in which a comma cannot part several. */
export function typedNumber(text: string): number | string {
  return numberOrText(GROUPED_DIGITS.test(text) ? text.replaceAll(",", "") : text);
}

function fromText(text: string, { type, labels = {} }: SpecField): unknown {
  if (text.trim() === "") return undefined;
  if (type === "array") return text.split("\n");
  if (type === "string") return text;
  const word = text.trim().toLowerCase();
  const [labelled] = Object.entries(labels).find(([, label]) => label.toLowerCase() === word) ?? [];
  return typedNumber(labelled ?? text);
}

export function FieldInput({ field, value, fallback, error, onChange }: FieldInputProps) {
  // What was typed, since "0." and "1e-" on the way to a number must stay as they are.
  const [typed, setTyped] = useState("");
  const text = toText(fromText(typed, field)) === toText(value) ? typed : toText(value);
  const usual = labelOf(fallback, field) ?? toText(fallback);
  const typing = {
    value: text,
    placeholder: usual,
    onChange: ({ target }: { target: { value: string } }) => {
      setTyped(target.value);
      onChange(fromText(target.value, field));
    },
  };

  const { choices } = field;
  const shown = toText(value ?? fallback);
  const control = choices ? (
    <select
      value={shown}
      onChange={({ target }) => onChange(choices.find((choice) => String(choice) === target.value))}
    >
      {!choices.map(String).includes(shown) && <option value={shown}>{shown}</option>}
      {choices.map((choice) => (
        <option key={String(choice)} value={String(choice)}>
          {choiceLabel(choice, field)}
        </option>
      ))}
    </select>
  ) : field.members || field.idle ? (
    <Checklist field={field} ticked={shown.split("\n").filter(Boolean)} onChange={onChange} />
  ) : field.type === "array" ? (
    <textarea className="mono" rows={Math.min(8, text.split("\n").length)} wrap="off" {...typing} />
  ) : (
    <input autoComplete="off" {...typing} />
  );

  const reset = value !== undefined && field.path !== "name" && (
    <IconButton
      compact
      icon={RotateCcw}
      label={
        usual === "" ? "Leave out" : `Go back to ${choices ? choiceLabel(fallback, field) : usual}`
      }
      onClick={() => onChange(undefined)}
    />
  );
  const help = (
    <>
      {field.description && <p>{field.description}</p>}
      <p className="muted small">
        <code>{field.path}</code>
        {field.range && `: ${field.range}`}
      </p>
    </>
  );
  return (
    <Field
      label={field.title}
      symbol={field.symbol}
      help={help}
      hint={choices && field.summaries?.[shown]}
      aside={reset}
      error={error}
    >
      {control}
    </Field>
  );
}
