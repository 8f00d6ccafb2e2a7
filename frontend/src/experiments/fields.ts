import { valueAt } from "../form/draft";
import { type SpecField, useSpecSchema } from "../form/schema";
import type { DraftExperiment } from "./api";

/** Every setting that a variant can change. Those of environments of this `kind` only, if given. */
export function useAllFields(kind?: unknown): SpecField[] {
  const schema = useSpecSchema().data;
  if (!schema) return [];
  const environments = schema.environments.filter((each) => !kind || each.kind === kind);
  return [
    ...schema.params.filter((field) => !field.idle),
    ...environments.flatMap((environment) => environment.fields),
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
