import { Plus, Trash2 } from "lucide-react";
import { useState } from "react";
import type { DraftSpec } from "../../api/runs";
import { valueAt, withValue } from "../../form/draft";
import { FieldInput } from "../../form/FieldInput";
import { kindTitle, type SpecField } from "../../form/schema";
import { Button, IconButton } from "../../ui";
import type { DraftExperiment } from "../api";
import { counts, useAllFields } from "../fields";
import { idleIn, type Plan, VARIES, valuesRun } from "./plan";
import { SettingPicker } from "./SettingPicker";
import { kindsOf, useFirstTask } from "./tasks";

interface Shared {
  draft: DraftExperiment;
  plan: Plan | undefined;
  errors: Record<string, string>;
}

interface VariantProps extends Shared {
  variant: DraftSpec;
  index: number;
  onChange: (variant: DraftSpec) => void;
  onRemove: () => void;
}

function Variant({ variant, index, draft, plan, errors, onChange, onRemove }: VariantProps) {
  const ownKind = valueAt(variant, "environment.kind");
  const task = useFirstTask(draft);
  const fields = useAllFields(
    ownKind ? [ownKind] : kindsOf(draft),
    ownKind ? undefined : task,
  ).filter((field) => counts(field, { ...draft, variants: [variant] }));
  const running = { ...valuesRun(plan), ...valuesRun(plan, ({ origin }) => origin === index) };
  const idle = idleIn(plan, ({ origin }) => origin === index);
  // A text field stays while it is being edited, although an empty one is not in the variant.
  const [touched, setTouched] = useState<string[]>([]);
  const isGiven = (path: string) => valueAt(variant, path) !== undefined;
  const shown = ({ path }: SpecField) => touched.includes(path) || isGiven(path);
  const set = ({ path, choices }: SpecField, value: unknown) => {
    if (!choices) setTouched([...touched, path]);
    onChange(withValue(variant, path, value));
  };
  // A list cannot be empty, so the variant takes the choice that it shows.
  const add = (field: SpecField) => {
    const now = running[field.path] ?? VARIES;
    set(field, field.choices && (now === VARIES ? field.choices[0] : now));
  };
  return (
    <fieldset className="variant-editor stack" aria-label={`Variant ${index + 1}`}>
      <div className="variant-name">
        <input
          aria-label="Variant name"
          placeholder={`Variant ${index + 1}`}
          defaultValue={String(variant.name ?? "")}
          onChange={({ target }) => onChange({ ...variant, name: target.value })}
        />
        <IconButton icon={Trash2} label="Remove this variant" onClick={onRemove} />
      </div>
      {ownKind !== undefined && (
        <p className="small muted">Environment: {kindTitle(String(ownKind))}</p>
      )}
      {fields.filter(shown).map((field) => (
        <FieldInput
          key={field.path}
          field={field}
          value={valueAt(variant, field.path)}
          fallback={isGiven(field.path) ? undefined : (running[field.path] ?? field.default)}
          error={errors[`variants.${index}.${field.path}`]}
          onChange={(value) => set(field, value)}
        />
      ))}
      <SettingPicker
        label="Change a setting"
        fields={fields.filter((field) => !shown(field) && !idle.includes(field.path))}
        onPick={add}
      />
    </fieldset>
  );
}

interface VariantsEditorProps extends Shared {
  /** Whether the base has been run, and so must stay a variant once there are others. */
  keepsBase: boolean;
  onChange: (variants: DraftSpec[]) => void;
}

export function VariantsEditor({ keepsBase, onChange, ...shared }: VariantsEditorProps) {
  const { variants = [] } = shared.draft;
  const kept = keepsBase && variants.length === 0 ? [{ name: "Base" }] : variants;
  // Variants have no identity but their place, so each removal makes the editors start afresh.
  return (
    <div className="stack" key={variants.length}>
      {variants.map((variant, index) => (
        <Variant
          // biome-ignore lint/suspicious/noArrayIndexKey: see above
          key={index}
          {...shared}
          variant={variant}
          index={index}
          onChange={(next) => onChange(variants.with(index, next))}
          onRemove={() => onChange(variants.toSpliced(index, 1))}
        />
      ))}
      <Button icon={Plus} onClick={() => onChange([...kept, {}])}>
        Add a variant
      </Button>
    </div>
  );
}
