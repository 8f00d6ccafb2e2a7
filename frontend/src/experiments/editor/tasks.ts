/** One task is the base's `environment`. Several are the values of the grid's `environment`. */
import type { DraftSpec } from "../../api/runs";
import { useVerdict } from "../../form/draft";
import type { DraftExperiment } from "../api";

export function tasksOf({ base, grid }: DraftExperiment): DraftSpec[] {
  const shared = base.environment as DraftSpec | undefined;
  // A spec from elsewhere may give some of a task in the base, and the rest in the grid.
  const whole = (task: DraftSpec) =>
    (task?.kind ?? shared?.kind) === shared?.kind ? { ...shared, ...task } : task;
  return ((grid?.environment ?? [{}]) as DraftSpec[]).map(whole);
}

export function withTasks(draft: DraftExperiment, tasks: DraftSpec[]): DraftExperiment {
  const { environment: _, ...base } = draft.base;
  const { environment: __, ...grid } = draft.grid ?? {};
  const folds = tasks.some((task) => task?.kind === "table") ? draft.folds : undefined;
  return tasks.length === 1
    ? { ...draft, folds, base: { environment: tasks[0], ...base }, grid }
    : { ...draft, folds, base, grid: { ...draft.grid, environment: tasks } };
}

export function kindsOf(draft: DraftExperiment): unknown[] {
  return tasksOf(draft).map((task) => task?.kind);
}

/** What the server says of the first task, once it has. */
export function useFirstTask(draft: DraftExperiment) {
  return useVerdict({ environment: tasksOf(draft)[0] }).resolved?.environment;
}
