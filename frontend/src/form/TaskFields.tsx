import type { DraftSpec } from "../api/runs";
import { Field } from "../ui";
import { valueAt, withValue } from "./draft";
import { type Editing, Fields } from "./Fields";
import type { SpecField, SpecSchema } from "./schema";

interface TaskFieldsProps extends Editing {
  schema: SpecSchema;
  /** Paths to leave out. */
  hide: string[];
  /** For a task that the form cannot edit, such as a table. */
  title?: string;
}

function environmentOf(schema: SpecSchema, draft: DraftSpec) {
  return schema.environments.find(({ kind }) => kind === valueAt(draft, "environment.kind"));
}

export function taskFields(schema: SpecSchema, draft: DraftSpec): SpecField[] {
  const environment = environmentOf(schema, draft);
  return environment?.offered ? environment.fields : [];
}

/** Edits the `environment` of a partial run spec. */
export function TaskFields({ schema, hide, title, ...editing }: TaskFieldsProps) {
  const { draft, onChange } = editing;
  const environment = environmentOf(schema, draft);
  // A map is either named or drawn, so giving one takes the place of the other.
  const change = (next: DraftSpec) => {
    const paths = ["environment.map", "environment.rows"];
    const both = paths.every((path) => valueAt(next, path) != null);
    const older = paths.find((path) => valueAt(draft, path) != null);
    onChange(both && older ? withValue(next, older, undefined) : next);
  };
  const fields = taskFields(schema, draft).filter(({ path }) => !hide.includes(path));
  return (
    <>
      <div className="fields">
        <Field label="Environment">
          <select
            value={environment?.kind ?? ""}
            onChange={({ target }) => onChange({ ...draft, environment: { kind: target.value } })}
          >
            {!environment && <option value="" />}
            {schema.environments
              .filter((candidate) => candidate.offered || candidate === environment)
              .map(({ kind, title }) => (
                <option key={kind} value={kind}>
                  {title}
                </option>
              ))}
          </select>
        </Field>
        <Fields fields={fields} {...editing} onChange={change} />
      </div>
      <p className="muted">{environment?.offered ? environment.description : title}</p>
    </>
  );
}
