import { type SpecField, useSpecSchema } from "../form/schema";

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
