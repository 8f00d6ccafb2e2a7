/** Which settings a spec shows, where that depends on plugins or on other settings. */
import { keyAsWords } from "../api/fieldTitles";
import type { DraftSpec } from "../api/runs";
import { valueAt, withValue } from "./draft";
import type { Requirement, SpecField } from "./schema";

type Part = "params" | "environment";

/** Fields for the values that the schema does not know, since their plugin is not loaded. */
export function strayFields(part: Part, known: SpecField[], ...specs: unknown[]): SpecField[] {
  const names = new Set(specs.flatMap((spec) => Object.keys(valueAt(spec, part) ?? {})));
  return [...names]
    .map((name) => ({
      path: `${part}.${name}`,
      title: keyAsWords(name),
      description: "No plugin that is loaded has this setting.",
      type: "number",
      range: "",
      primary: false,
    }))
    .filter(({ path }) => path !== "environment.kind" && !known.some((each) => each.path === path));
}

/** Those whose requirements hold, each with the choices whose requirements do. */
export function applicable(params: SpecField[], holds: (needed: Requirement) => boolean) {
  const allows = (needed?: Requirement) => !needed || holds(needed);
  return params
    .filter((field) => allows(field.onlyWith))
    .map((field) => {
      const { type, members, choicesOnlyWith } = field;
      const choices = field.choices?.filter((choice) => allows(choicesOnlyWith?.[String(choice)]));
      const primary = field.primaryWith ? holds(field.primaryWith) : field.primary;
      return {
        ...field,
        choices,
        primary,
        idle: type === "array" ? !members : choices?.length === 1,
      };
    });
}

/** A task's settings, but for those that are left with no choice, as a regression's class weights. */
export function withAChoice(fields: SpecField[], holds: (needed: Requirement) => boolean) {
  return fields.filter((field) => !field.choicesOnlyWith || !applicable([field], holds)[0]?.idle);
}

/**
 * The parameters that count in a spec, with each plugin's right after the choice that needs it.
 * A value is taken from the first of `specs` that has it. One of them may be `{ task }`.
 */
export function paramsThatCount(params: SpecField[], ...specs: unknown[]): SpecField[] {
  const valuesOf = (path: string) => specs.map((spec) => valueAt(spec, path) ?? undefined);
  const chosen = (path: string) => [valuesOf(path).find((value) => value !== undefined)].flat();
  // A stored run may name a plugin that is not loaded. That has to be seen, and can be changed.
  const namesMissingPlugin = ({ path, choices }: SpecField) =>
    valuesOf(path)
      .flat()
      .some((value) => value !== undefined && value !== choices?.[0]);
  const holds = ([path, value]: Requirement) => (chosen(path)[0] ?? false) === value;
  const ownerOf = ({ needs }: SpecField) =>
    needs?.find(([path, choice]) => chosen(path).includes(choice))?.[0];
  const withOwnParameters = (owner: SpecField) => [
    owner,
    ...params
      .filter((field) => ownerOf(field) === owner.path)
      .map((field) => ({ ...field, group: owner.group, primary: owner.primary })),
  ];
  return [
    ...applicable(params, holds)
      .filter((field) => !field.needs && (!field.idle || namesMissingPlugin(field)))
      .flatMap(withOwnParameters),
    ...strayFields("params", params, ...specs).map((field) => ({ ...field, group: "Unknown" })),
  ];
}

/** The draft `after` an edit, without the settings that this has hidden, which would be refused. */
export function withoutHidden(
  params: SpecField[],
  before: DraftSpec,
  after: DraftSpec,
  fallbacks: unknown,
): DraftSpec {
  const isHidden = ([path, needed]: Requirement) =>
    valueAt(after, path) !== valueAt(before, path) &&
    (valueAt(after, path) ?? valueAt(fallbacks, path) ?? false) !== needed;
  return params
    .filter(({ path, onlyWith }) => valueAt(after, path) != null && onlyWith && isHidden(onlyWith))
    .reduce((draft, { path }) => withValue(draft, path, undefined), after);
}
