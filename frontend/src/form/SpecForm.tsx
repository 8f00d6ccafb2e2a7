import { describeFault } from "../api/fieldTitles";
import type { DraftSpec } from "../api/runs";
import { Answered, Notice } from "../ui";
import {
  hasGa,
  useLastResolved,
  useLastValid,
  useVerdict,
  valueAt,
  withLeftOut,
  withValue,
} from "./draft";
import { Fields, FoldedFields } from "./Fields";
import { paramsThatCount, withoutHidden } from "./relevance";
import { type SpecField, useSpecSchema } from "./schema";
import { TaskFields, taskFields } from "./TaskFields";

const SUPERVISED = "params.supervised";
const GA_PERIOD = "params.theta_ga";

interface SpecFormProps {
  draft: DraftSpec;
  onChange: (draft: DraftSpec) => void;
  /** Paths to leave out. `environment` leaves out the whole task. */
  hide?: string[];
  /** By path, what a field gets if it is left out, where the draft alone does not decide that. */
  leftOut?: Record<string, unknown>;
  /** The paths of the settings that have no effect, where the draft alone does not decide that. */
  idle?: string[];
}

/** Edits a partial run spec. Its fields, their help and their defaults all come from the server. */
export function SpecForm({ draft, onChange, hide = [], leftOut = {}, idle }: SpecFormProps) {
  const answer = useSpecSchema();
  const schema = answer.data;
  const verdict = useVerdict(draft);
  const { errors } = verdict;
  const { environment: chosen, preset, problems } = draft;
  // A table's other defaults follow from this one, which other settings may turn off.
  const given = valueAt(draft, SUPERVISED);
  const byDefault = valueAt(
    useLastResolved({ environment: chosen, preset, params: {} }),
    SUPERVISED,
  );
  const current = useLastValid(draft);
  const implied = valueAt(current?.spec, SUPERVISED);
  const supervised = given ?? (byDefault && implied);
  const basis = {
    environment: chosen,
    preset,
    params: supervised === byDefault ? {} : { supervised },
  };
  const plain = useLastValid(basis as DraftSpec);
  const { spec: recommended, environment: described } = plain ?? {};
  const forLength = useLastResolved({ ...basis, problems } as DraftSpec);
  const isAwaited = !(current ?? plain ?? verdict.error) && Object.keys(errors).length === 0;
  if (!schema || isAwaited) return <Answered answer={{ ...answer, data: undefined }} />;

  const needless = (idle ?? (current ?? plain)?.idle ?? []).filter((path) => !errors[path]);
  const hidden = [...hide, ...needless];
  const shown = (fields: SpecField[]) => fields.filter((field) => !hidden.includes(field.path));
  const task = taskFields(schema, draft);
  const params = shown(paramsThatCount(schema.params, draft, recommended, { task: described }));
  const settings = [...shown(schema.run), ...params];
  const placed = new Set([...task, ...settings].map((field) => field.path));
  const usual = {
    ...(forLength ?? recommended),
    problems: recommended?.problems,
    preset: "recommended",
    seed: "random",
  };
  const unset = withValue(usual, SUPERVISED, given == null ? supervised : byDefault);
  const fallbacks = withLeftOut(unset, draft, leftOut);
  const edit = (next: DraftSpec) => onChange(withoutHidden(schema.params, draft, next, fallbacks));
  const editing = { draft, fallbacks, errors, onChange: edit };
  const gaIsOff = placed.has(GA_PERIOD) && !hasGa(needless);

  return (
    <div className="spec-form">
      {!hide.includes("environment") && (
        <fieldset className="form-group">
          <legend>Task</legend>
          <TaskFields
            schema={schema}
            hide={hidden}
            title={verdict.resolved?.environment.title}
            {...editing}
          />
        </fieldset>
      )}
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
        {gaIsOff && (
          <p className="muted">
            The GA is off, so its settings are hidden. To turn it on, give a GA period under more
            settings, such as 25.
          </p>
        )}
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
