import { valueAt } from "../form/draft";
import { applicable, withAChoice } from "../form/relevance";
import { type Requirement, type SpecField, useSpecSchema } from "../form/schema";
import type { DraftExperiment } from "./api";

/**
 * Every setting that a variant can change. Of a task's, those that all these kinds have.
 * `task` describes one of the tasks, which a setting must then suit.
 */
export function useAllFields(kinds: unknown[], task?: object): SpecField[] {
  const schema = useSpecSchema().data;
  if (!schema) return [];
  const [first = [], ...others] = kinds.map(
    (kind) =>
      schema.environments
        .find((each) => each.kind === kind)
        ?.fields.filter(({ derived }) => !derived) ?? [],
  );
  const couldHold = ([path, value]: Requirement): boolean => {
    if (path === "environment.kind") return kinds.every((kind) => kind === value);
    if (path.startsWith("task.")) return !task || valueAt({ task }, path) === value;
    const field = schema.params.find((each) => each.path === path);
    const needs = [field?.onlyWith, field?.choicesOnlyWith?.[String(value)]];
    return !value || needs.every((needed) => !needed || couldHold(needed));
  };
  const shared = first.filter(({ path }) =>
    others.every((own) => own.some((each) => each.path === path)),
  );
  return [
    ...applicable(schema.params, couldHold).filter((field) => !field.idle),
    ...withAChoice(shared, couldHold),
    ...schema.run.filter(({ path }) => path !== "name" && path !== "seed"),
  ];
}

/** A plugin's parameter counts only if some variant chooses its operator. */
export function counts({ needs }: SpecField, { base, variants, grid }: DraftExperiment): boolean {
  const chosen = (path: string) =>
    grid?.[path] ??
    (variants?.length ? variants : [base]).map(
      (each) => valueAt(each, path) ?? valueAt(base, path),
    );
  return needs?.some(([path, choice]) => chosen(path).flat().includes(choice)) ?? true;
}
