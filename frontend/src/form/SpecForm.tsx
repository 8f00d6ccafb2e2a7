import type { Schemas } from "../api/client";
import { describeFault } from "../api/fieldTitles";
import type { DraftSpec } from "../api/runs";
import { Answered, Notice } from "../ui";
import { hasGa, isSame, useLastValid, useVerdict, withLeftOut } from "./draft";
import { Fields, FoldedFields } from "./Fields";
import { paramsThatCount, withoutHidden } from "./relevance";
import { type SpecField, useSpecSchema } from "./schema";
import { TaskFields, taskFields } from "./TaskFields";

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

function basisOf(resolved?: Schemas["Resolved"]) {
  return [resolved?.spec.environment, resolved?.spec.preset];
}

/** Edits a partial run spec. Its fields, their help and their defaults all come from the server. */
export function SpecForm({ draft, onChange, hide = [], leftOut = {}, idle }: SpecFormProps) {
  const answer = useSpecSchema();
  const schema = answer.data;
  const verdict = useVerdict(draft);
  const { errors } = verdict;
  const current = useLastValid(draft);
  const plain = useLastValid({ environment: draft.environment, preset: draft.preset, params: {} });
  // While a draft is at fault, its last valid form may be that of another task.
  const isOutdated = !verdict.resolved && plain && !isSame(basisOf(current), basisOf(plain));
  const known = isOutdated ? plain : (current ?? plain);
  const isAwaited = !(known ?? verdict.error) && Object.keys(errors).length === 0;
  if (!schema || isAwaited) return <Answered answer={{ ...answer, data: undefined }} />;

  const needless = (idle ?? known?.idle ?? []).filter((path) => !errors[path]);
  const hidden = [...hide, ...needless];
  const shown = (fields: SpecField[]) => fields.filter((field) => !hidden.includes(field.path));
  const task = taskFields(schema, draft);
  const usual = {
    ...known?.defaults,
    environment: known?.spec.environment,
    preset: "recommended",
    seed: "random",
  };
  const fallbacks = withLeftOut(usual, draft, leftOut);
  const params = shown(paramsThatCount(schema.params, draft, usual, { task: known?.environment }));
  const settings = [...shown(schema.run), ...params];
  const placed = new Set([...task, ...settings].map((field) => field.path));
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
