import "./experiments.css";
import type { DraftSpec } from "../api/runs";
import { valueAt } from "../form/draft";
import { strayFields } from "../form/relevance";
import { choiceLabel, kindTitle, type SpecField } from "../form/schema";
import { MathSymbol } from "../ui";
import { useAllFields } from "./fields";

interface BaseSettingsProps {
  base: DraftSpec;
  /** The titles of the tasks that were run. */
  tasks?: string[];
  /** Paths that the grid replaces in every variant. */
  varied?: string[];
}

/** What a base spec sets. The rest comes from its preset. */
export function BaseSettings({ base, tasks = [], varied = [] }: BaseSettingsProps) {
  const kind = valueAt(base, "environment.kind");
  const known = useAllFields([kind]);
  if (known.length === 0) return null;
  const isParameter = (path: string) => Number(path.startsWith("params."));
  const isOfTask = ({ path }: SpecField) => path.startsWith("environment.");
  // A task's title says what there is to say of its usual settings.
  const isInTitle = (field: SpecField) =>
    tasks.length > 0 && isOfTask(field) && valueAt(base, field.path) === field.default;
  const fields = [
    ...known.filter((field) => !isInTitle(field)),
    ...(known.some(isOfTask) ? [] : strayFields("environment", known, base)),
    ...strayFields("params", known, base),
  ]
    .filter(({ path }) => valueAt(base, path) != null && !varied.includes(path))
    .sort((a, b) => isParameter(a.path) - isParameter(b.path));
  return (
    <ul className="base-settings" aria-label="Settings of the base">
      {tasks.map((task) => (
        <li key={task} className="truncate">
          <span className="muted">Task</span> {task}
        </li>
      ))}
      {kind != null && tasks.length === 0 && (
        <li className="truncate">
          <span className="muted">Environment</span> {kindTitle(String(kind))}
        </li>
      )}
      {fields.map((field) => (
        <li key={field.path} className="truncate">
          <span className="muted">
            {field.symbol ? <MathSymbol symbol={field.symbol} /> : field.title}
          </span>{" "}
          {choiceLabel(valueAt(base, field.path), field) || "–"}
        </li>
      ))}
    </ul>
  );
}
