import "./experiments.css";
import type { DraftSpec } from "../api/runs";
import { valueAt } from "../form/draft";
import { strayFields, withAChoice } from "../form/relevance";
import { choiceLabel, kindTitle, type Requirement, type SpecField } from "../form/schema";
import { MathSymbol } from "../ui";
import { useAllFields } from "./fields";

interface BaseSettingsProps {
  base: DraftSpec;
  /** Describes the first task. A setting that leaves it no choice is not shown. */
  task?: object;
  /** The titles of the tasks that were run. */
  tasks?: string[];
  /** Paths that the grid replaces in every variant. */
  varied?: string[];
}

/** What a base spec sets. The rest comes from its preset. */
export function BaseSettings({ base, task, tasks = [], varied = [] }: BaseSettingsProps) {
  const kind = valueAt(base, "environment.kind");
  const known = useAllFields([kind]);
  if (known.length === 0) return null;
  const isParameter = (path: string) => Number(path.startsWith("params."));
  const isOfTask = ({ path }: SpecField) => path.startsWith("environment.");
  const holds = ([path, value]: Requirement) => valueAt({ task }, path) === value;
  const fields = [
    ...withAChoice(known.filter(isOfTask), holds),
    ...known.filter((field) => !isOfTask(field)),
    ...(known.some(isOfTask) ? [] : strayFields("environment", known, base)),
    ...strayFields("params", known, base),
  ]
    .filter(({ path }) => valueAt(base, path) != null && !varied.includes(path))
    .sort((a, b) => isParameter(a.path) - isParameter(b.path));
  return (
    <ul className="base-settings" aria-label="Settings of the base">
      {tasks.map((title) => (
        <li key={title} className="truncate" title={title}>
          <span className="muted">Task</span> {title}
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
