import { Tabs as Base } from "@base-ui/react/tabs";

interface TabsProps<Value extends string> {
  label: string;
  value: Value;
  onChange: (value: Value) => void;
  options: readonly { value: Value; label: string }[];
}

/** A segmented switch between views. The caller renders the chosen view. */
export function Tabs<Value extends string>({ label, value, onChange, options }: TabsProps<Value>) {
  return (
    <Base.Root value={value} onValueChange={(next) => onChange(next)} style={{ minWidth: 0 }}>
      <Base.List className="tabs" aria-label={label} activateOnFocus>
        {options.map((option) => (
          <Base.Tab key={option.value} value={option.value}>
            {option.label}
          </Base.Tab>
        ))}
      </Base.List>
    </Base.Root>
  );
}
