import { Plus, Trash2 } from "lucide-react";
import type { DraftSpec } from "../../api/runs";
import { useLastResolved, useVerdict, withLeftOut } from "../../form/draft";
import { type SpecSchema, useSpecSchema } from "../../form/schema";
import { TaskFields } from "../../form/TaskFields";
import { Button, IconButton } from "../../ui";
import type { DraftExperiment } from "../api";
import { idleIn, type Plan, valuesRun } from "./plan";
import { tasksOf, withTasks } from "./tasks";

interface TaskProps {
  schema: SpecSchema;
  environment: DraftSpec;
  hide: string[];
  leftOut: Record<string, unknown>;
  onChange: (environment: DraftSpec) => void;
}

function Task({ environment, leftOut, onChange, ...rest }: TaskProps) {
  const draft = { environment };
  const { errors, resolved } = useVerdict(draft);
  return (
    <TaskFields
      {...rest}
      draft={draft}
      title={resolved?.environment.title}
      fallbacks={withLeftOut(useLastResolved(draft) ?? {}, draft, leftOut)}
      errors={errors}
      onChange={(next) => onChange(next.environment as DraftSpec)}
    />
  );
}

interface TasksEditorProps {
  draft: DraftExperiment;
  plan: Plan | undefined;
  error?: string;
  onChange: (draft: DraftExperiment) => void;
}

export function TasksEditor({ draft, plan, error, onChange }: TasksEditorProps) {
  const schema = useSpecSchema().data;
  if (!schema) return null;
  const tasks = tasksOf(draft);
  const change = (next: DraftSpec[]) => onChange(withTasks(draft, next));
  const offered = schema.environments.filter((each) => each.offered);
  const fresh = offered.find(({ kind }) => tasks.every((task) => task?.kind !== kind));
  const isAlone = tasks.length === 1;
  return (
    <div className="stack">
      {/* Tasks have no identity but their place, so each removal makes the editors start afresh. */}
      <div className="task-editors" key={tasks.length}>
        {tasks.map((task, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: see above
          <fieldset key={index} className="task-editor" aria-label={`Task ${index + 1}`}>
            {!isAlone && (
              <IconButton
                compact
                icon={Trash2}
                label="Remove this task"
                onClick={() => change(tasks.toSpliced(index, 1))}
              />
            )}
            <Task
              schema={schema}
              environment={task}
              hide={[
                ...Object.keys(draft.grid ?? {}),
                ...idleIn(plan, (each) => each.task_origin === index),
              ]}
              leftOut={valuesRun(plan, (each) => each.task_origin === index)}
              onChange={(next) => change(tasks.with(index, next))}
            />
          </fieldset>
        ))}
      </div>
      {error && <p className="small field-error">{error}</p>}
      <div className="row">
        <Button
          icon={Plus}
          onClick={() => change([...tasks, { kind: (fresh ?? offered[0])?.kind }])}
        >
          Add a task
        </Button>
      </div>
    </div>
  );
}
