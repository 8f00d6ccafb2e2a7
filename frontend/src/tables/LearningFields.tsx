import { Field, formatPercent } from "../ui";
import { type Column, isRegression, type TableDraft } from "./tableDraft";

const TEST_SHARES = [0.1, 0.2, 0.25, 0.33, 0.5, 0];
const CLASS_WEIGHTS: Record<TableDraft["classWeight"], string> = {
  auto: "Alike if one is rare",
  none: "Each row alike",
  balanced: "Each class alike",
};

interface LearningFieldsProps {
  columns: Column[];
  classColumn: string;
  draft: TableDraft;
  onChange: (changes: Partial<TableDraft>) => void;
}

function names(columns: Column[]) {
  return columns.map(({ name }) => (
    <option key={name} value={name}>
      {name}
    </option>
  ));
}

export function LearningFields({ columns, classColumn, draft, onChange }: LearningFieldsProps) {
  const classes = columns.filter(
    ({ can_be_class, use, kind, distinct }) =>
      can_be_class || use === "class" || (kind === "numeric" && distinct > 1),
  );
  const others = columns.filter(({ name }) => name !== classColumn);
  const weights = others.filter(
    ({ kind, form, use }) => use === "weight" || (kind === "numeric" && form !== "date"),
  );
  const weightColumn = weights.find(({ name }) => name === draft.weightColumn)?.name;
  return (
    <>
      <Field
        label="Class column"
        hint={`What the rules predict, as a ${isRegression(columns) ? "number" : "class"}`}
      >
        <select
          value={classColumn}
          onChange={({ target }) => onChange({ classColumn: target.value })}
        >
          {names(classes)}
        </select>
      </Field>
      <Field label="Held out" hint="Rows that only test the rules">
        <select
          value={draft.testShare}
          onChange={({ target }) => onChange({ testShare: Number(target.value) })}
        >
          {TEST_SHARES.map((share) => (
            <option key={share} value={share}>
              {share ? formatPercent(share, 0) : "None"}
            </option>
          ))}
        </select>
      </Field>
      {!isRegression(columns) && (
        <Field label="Class weights" hint="How much each class counts">
          <select
            value={draft.classWeight}
            onChange={({ target }) =>
              onChange({ classWeight: target.value as TableDraft["classWeight"] })
            }
          >
            {Object.entries(CLASS_WEIGHTS).map(([value, label]) => (
              <option key={value} value={value}>
                {label}
              </option>
            ))}
          </select>
        </Field>
      )}
      <Field label="Row weights" hint="How much each row counts">
        <select
          value={weightColumn ?? ""}
          onChange={({ target }) => onChange({ weightColumn: target.value || undefined })}
        >
          <option value="">None</option>
          {names(weights)}
        </select>
      </Field>
    </>
  );
}
