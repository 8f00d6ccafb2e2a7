import { useState } from "react";
import { api, type Schemas } from "../../api/client";
import { useCheck } from "../../api/useCheck";
import { type DraftExperiment, ofExperiment } from "../api";

export type Plan = Schemas["Plan"];

/** What a field shows in place of a value that is not the same in all the variants that it is for. */
export const VARIES = "Varies";

/** What the server would run for this draft: a new experiment, or what the one with `id` gains. */
export function usePlan(draft: DraftExperiment, id: string) {
  const check = useCheck(`plan ${id}`, draft, (options) =>
    id
      ? api.POST("/api/experiments/{experiment_id}/plan", { ...ofExperiment(id), ...options })
      : api.POST("/api/experiments/plan", options),
  );
  // The fields keep their placeholders while a fault is being corrected.
  const [last, setLast] = useState(check.answer);
  if (check.answer && check.answer !== last) setLast(check.answer);
  return { ...check, last };
}

/**
 * By path, the value that the variants run with, or `VARIES`. `among` keeps to some of them.
 * Variants that are given a value of their own count only if all are.
 */
export function valuesRun(
  plan: Plan | undefined,
  among: (variant: Plan["details"][number]) => boolean = () => true,
): Record<string, unknown> {
  const counted = plan?.details.map(among) ?? [];
  const entries = (plan?.settings ?? []).flatMap(({ path, values }) => {
    const own = values.flatMap((each, place) =>
      each && (values.length === 1 || counted[place]) ? [each] : [],
    );
    const left = own.filter(({ source }) => source !== "asked");
    const [first, ...others] = left.length ? left : own;
    if (!first) return [];
    if (others.every(({ text }) => text === first.text)) return [[path, first.value]];
    return Array.isArray(first.value) ? [] : [[path, VARIES]];
  });
  return Object.fromEntries(entries);
}

/** The paths of the settings that have no effect on any variant, or on any of the chosen ones. */
export function idleIn(plan?: Plan, isChosen = (_: Plan["details"][number]) => true): string[] {
  const [first, ...others] = plan?.details.filter(isChosen) ?? [];
  return first?.idle.filter((path) => others.every(({ idle }) => idle.includes(path))) ?? [];
}
