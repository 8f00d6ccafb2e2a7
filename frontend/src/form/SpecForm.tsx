import { describeFault } from "../api/fieldTitles";
import type { DraftSpec } from "../api/runs";
import { Answered, Field, Notice } from "../ui";
import { useLastResolved, useVerdict, valueAt, withValue } from "./draft";
import { Fields, FoldedFields } from "./Fields";
import { paramsThatCount } from "./relevance";
import { type SpecField, useSpecSchema } from "./schema";

interface SpecFormProps {
  draft: DraftSpec;
  onChange: (draft: DraftSpec) => void;
  /** Paths to leave out. */
  hide?: string[];
}

/** Edits a partial run spec. Its fields, their help and their defaults all come from the server. */
export function SpecForm({ draft, onChange, hide = [] }: SpecFormProps) {
  const answer = useSpecSchema();
  const schema = answer.data;
  const verdict = useVerdict(draft);
  const { errors } = verdict;
  const { environment: chosen, preset, problems } = draft;
  const recommended = useLastResolved({ environment: chosen, preset });
  const forLength = useLastResolved({ environment: chosen, preset, problems });
  if (!schema) return <Answered answer={answer} />;

  const kind = valueAt(draft, "environment.kind");
  const environment = schema.environments.find((candidate) => candidate.kind === kind);
  const shown = (fields: SpecField[]) => fields.filter((field) => !hide.includes(field.path));
  // Noise is inherited by every Boolean task, so the schema has it ahead of what defines the task.
  const isNoise = (field: SpecField) => Number(field.path === "environment.noise_sd");
  const task = shown(environment?.offered ? environment.fields : []).sort(
    (a, b) => isNoise(a) - isNoise(b),
  );
  const params = shown(paramsThatCount(schema.params, draft, recommended));
  const settings = [...shown(schema.run), ...params];
  const placed = new Set([...task, ...settings].map((field) => field.path));
  const fallbacks = {
    ...(forLength ?? recommended),
    problems: recommended?.problems,
    preset: "recommended",
    seed: "random",
  };
  const editing = { draft, fallbacks, errors, onChange };
  // A map is either named or drawn, so giving one takes the place of the other.
  const changeTask = (next: DraftSpec) => {
    const paths = ["environment.map", "environment.rows"];
    const both = paths.every((path) => valueAt(next, path) != null);
    const older = paths.find((path) => valueAt(draft, path) != null);
    onChange(both && older ? withValue(next, older, undefined) : next);
  };

  return (
    <div className="spec-form">
      <fieldset className="form-group">
        <legend>Task</legend>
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
          <Fields fields={task} {...editing} onChange={changeTask} />
        </div>
        <p className="muted">
          {environment?.offered ? environment.description : verdict.resolved?.environment.title}
        </p>
      </fieldset>
      <fieldset className="form-group">
        <legend>Run</legend>
        <div className="fields">
          <Fields fields={shown(schema.run).filter((field) => field.primary)} {...editing} />
        </div>
      </fieldset>
      <fieldset className="form-group">
        <legend>Learner</legend>
        <div className="fields">
          <Fields fields={params.filter((field) => field.primary)} {...editing} />
        </div>
      </fieldset>
      <FoldedFields fields={settings.filter((field) => !field.primary)} {...editing} />
      {Object.entries(errors)
        .filter(([path]) => !placed.has(path))
        .map(([path, message]) => (
          <Notice key={path} tone="bad">
            {describeFault(path, message)}
          </Notice>
        ))}
    </div>
  );
}
