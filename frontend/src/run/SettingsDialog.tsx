import type { Run } from "../api/runs";
import { valueAt } from "../form/draft";
import { choiceLabel, useSpecSchema } from "../form/schema";
import { Answered, Dialog, MathSymbol } from "../ui";

/** Every setting of a run, as it was resolved. */
export function SettingsDialog({ run, onClose }: { run: Run; onClose: () => void }) {
  const answer = useSpecSchema();
  const schema = answer.data;
  const task = schema?.environments.find(({ kind }) => kind === run.spec.environment.kind);
  const fields = [...(task?.fields ?? []), ...(schema?.run ?? []), ...(schema?.params ?? [])];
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
          const { path, title, symbol, description, choices } = field;
          const value = valueAt(run.spec, path);
          if (typeof value === "object" || value === undefined) return null;
          return (
            <div key={path} title={description}>
              <dt>
                {title} {symbol && <MathSymbol symbol={symbol} />}
              </dt>
              <dd className="num truncate">
                {choices ? choiceLabel(value, field) : String(value)}
              </dd>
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
