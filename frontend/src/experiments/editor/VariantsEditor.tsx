import { Plus, Trash2 } from "lucide-react";
import { useState } from "react";
import type { DraftSpec } from "../../api/runs";
import { valueAt, withValue } from "../../form/draft";
import { FieldInput } from "../../form/FieldInput";
import { kindTitle, type SpecField } from "../../form/schema";
import { Button, IconButton } from "../../ui";
import type { DraftExperiment } from "../api";
import { counts, useAllFields } from "../fields";
import { SettingPicker } from "./SettingPicker";

interface Shared {
  draft: DraftExperiment;
  /** The full spec of the base, which a variant falls back on. */
  base: unknown;
  errors: Record<string, string>;
}

interface VariantProps extends Shared {
  variant: DraftSpec;
  index: number;
  onChange: (variant: DraftSpec) => void;
  onRemove: () => void;
}

function Variant({ variant, index, draft, base, errors, onChange, onRemove }: VariantProps) {
  const ownKind = valueAt(variant, "environment.kind");
  const fields = useAllFields(ownKind ?? valueAt(base, "environment.kind")).filter((field) =>
    counts(field, { ...draft, variants: [variant] }),
  );
  // A field stays while it is being edited, although an empty one is not in the variant.
  const [touched, setTouched] = useState<string[]>([]);
  const shown = ({ path }: SpecField) =>
    touched.includes(path) || valueAt(variant, path) !== undefined;
  const set = (path: string, value: unknown) => {
    setTouched([...touched, path]);
    onChange(withValue(variant, path, value));
  };
  return (
    <fieldset className="variant-editor stack" aria-label={`Variant ${index + 1}`}>
      <div className="variant-name">
        <input
          aria-label="Variant name"
          placeholder={`Variant ${index + 1}`}
          defaultValue={String(variant.name ?? "")}
          onChange={({ target }) => set("name", target.value)}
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
          fallback={valueAt(base, field.path) ?? field.default}
          error={errors[`variants.${index}.${field.path}`]}
          onChange={(value) => set(field.path, value)}
        />
      ))}
      <SettingPicker
        label="Change a setting"
        fields={fields.filter((field) => !shown(field))}
        onPick={({ path }) => setTouched([...touched, path])}
      />
    </fieldset>
  );
}

interface VariantsEditorProps extends Shared {
  onChange: (variants: DraftSpec[]) => void;
}

export function VariantsEditor({ onChange, ...shared }: VariantsEditorProps) {
  const { variants = [] } = shared.draft;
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
      <Button icon={Plus} onClick={() => onChange([...variants, {}])}>
        Add a variant
      </Button>
    </div>
  );
}
