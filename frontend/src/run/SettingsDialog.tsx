import type { Run } from "../api/runs";
import { useIdle, valueAt } from "../form/draft";
import { paramsThatCount, strayFields, withAChoice } from "../form/relevance";
import {
  choiceLabel,
  labelOf,
  type SpecField,
  type SpecSchema,
  useSpecSchema,
} from "../form/schema";
import { Answered, Dialog, MathSymbol } from "../ui";

function fieldsOf({ spec, environment }: Run, schema: SpecSchema): SpecField[] {
  const task = schema.environments.find(({ kind }) => kind === spec.environment.kind)?.fields ?? [];
  const chosen = task.filter(({ derived }) => !derived);
  return [
    ...withAChoice(chosen, ([path, value]) => valueAt({ task: environment }, path) === value),
    ...strayFields("environment", task, spec),
    ...schema.run,
    ...paramsThatCount(schema.params, spec, { task: environment }),
  ];
}

/** Undefined for what does not fit on a line, such as a map. */
function written(value: unknown, field: SpecField): string | undefined {
  if (Array.isArray(value) && (field.members || field.idle)) {
    return value.map((name) => choiceLabel(name)).join(", ") || "None";
  }
  if (typeof value === "object" || value === undefined) return undefined;
  if (field.choices || typeof value === "boolean") return choiceLabel(value, field);
  return labelOf(value, field) ?? String(value);
}

/** Every setting that has an effect on a run, as it was resolved. */
export function SettingsDialog({ run, onClose }: { run: Run; onClose: () => void }) {
  const answer = useSpecSchema();
  const idle = useIdle(run.spec);
  const all = answer.data ? fieldsOf(run, answer.data) : [];
  const fields = all.filter(({ path }) => !idle.includes(path));
  return (
    <Dialog wide title="Settings" onClose={onClose}>
      <dl className="settings">
        <div>
          <dt>Task</dt>
          <dd className="truncate" title={run.environment.title}>
            {run.environment.title}
          </dd>
        </div>
        {fields.map((field) => {
          const { path, title, symbol, description } = field;
          const text = written(valueAt(run.spec, path), field);
          if (text === undefined) return null;
          return (
            <div key={path} title={description}>
              <dt>
                {title} {symbol && <MathSymbol symbol={symbol} />}
              </dt>
              <dd className="num truncate">{text}</dd>
            </div>
          );
        })}
      </dl>
      <Answered answer={answer} />
      <p className="muted small">
        Engine {run.engine_version} on {run.platform}
      </p>
    </Dialog>
  );
}
