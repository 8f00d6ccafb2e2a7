import { useMemo, useState } from "react";
import { api, unwrap } from "../api/client";
import type { DraftSpec, Run } from "../api/runs";
import { useCheck } from "../api/useCheck";
import { useUrlState } from "../ui";

/** The value at a dotted path, such as `params.beta`. */
export function valueAt(spec: unknown, path: string): unknown {
  return path.split(".").reduce((part, key) => (part as DraftSpec | undefined)?.[key], spec);
}

/** A copy of `spec` with `value` at a dotted path. `undefined` leaves the field out. */
export function withValue(spec: DraftSpec, path: string, value: unknown): DraftSpec {
  const [key = "", ...rest] = path.split(".");
  const inner = rest.length
    ? withValue({ ...(spec[key] as DraftSpec) }, rest.join("."), value)
    : value;
  const entries = Object.entries({ ...spec, [key]: inner });
  return Object.fromEntries(entries.filter(([, item]) => item !== undefined));
}

/** `usual`, but with the values that `leftOut` has, by path, for what `draft` leaves out. */
export function withLeftOut(usual: object, draft: DraftSpec, leftOut: Record<string, unknown>) {
  return Object.entries(leftOut)
    .filter(([path]) => valueAt(draft, path) == null)
    .reduce((spec, [path, value]) => withValue(spec, path, value), usual as DraftSpec);
}

/** A draft kept as JSON in the URL. A link that was cut short gives `fallback`. */
export function useUrlDraft<Draft extends object>(key: string, fallback: Draft) {
  const [text, setText] = useUrlState(key);
  const parsed = useMemo(() => {
    try {
      return JSON.parse(text) as Draft | null;
    } catch {
      return null;
    }
  }, [text]);
  return [parsed ?? fallback, (draft: Draft) => setText(JSON.stringify(draft))] as const;
}

/** What the server makes of a draft: the full spec, or what is wrong with each field. */
export function useVerdict(draft: DraftSpec) {
  const { answer, refusal, stale, error } = useCheck("spec", draft, (options) =>
    api.POST("/api/spec/resolve", options),
  );
  return { resolved: answer, errors: refusal?.fields ?? {}, stale, error };
}

/** What `draft` comes to, or what its last valid form did while the user is correcting it. */
export function useLastValid(draft: DraftSpec) {
  const { resolved } = useVerdict(draft);
  const [last, setLast] = useState(resolved);
  if (resolved && resolved !== last) setLast(resolved);
  return resolved ?? last;
}

export function useLastResolved(draft: DraftSpec) {
  return useLastValid(draft)?.spec;
}

/** The paths of the settings that have no effect on a spec. None, until the server has said. */
export function useIdle(spec: DraftSpec): string[] {
  return useLastValid(spec)?.idle ?? [];
}

export function hasGa(idle: string[]): boolean {
  return !idle.includes("params.selection");
}

/** The page of a form, filled in with `draft`. */
export function formLink(page: "/new" | "/experiments/new", draft: object): string {
  return `${page}?${new URLSearchParams({ spec: JSON.stringify(draft) })}`;
}

/** For a setting's value, which may be a list. */
export function isSame(one: unknown, other: unknown): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}

function differences(values: object = {}, from: object = {}): DraftSpec {
  return Object.fromEntries(
    Object.entries(values).filter(([key, value]) => !isSame(value, (from as DraftSpec)[key])),
  );
}

function resolve(draft: object) {
  return unwrap(api.POST("/api/spec/resolve", { body: draft as never }));
}

/** A map's own memory and step limit are left out, so that another map gets its own. */
async function withoutUsual(task: Run["spec"]["environment"], preset: unknown) {
  let shortest: object = task;
  if (!("memory" in task)) return shortest;
  for (const keys of [["memory", "memory_size"], ["max_steps"]]) {
    const environment = Object.fromEntries(
      Object.entries(shortest).filter(([key, value]) => value !== null && !keys.includes(key)),
    );
    const usual = (await resolve({ environment, preset })).spec;
    if (Object.keys(differences(task, usual.environment)).length === 0) shortest = environment;
  }
  return shortest;
}

/**
 * A full spec without what its preset would fill in, so that choosing another preset has effect,
 * and without its record of plugins, so that it runs the code that is loaded now.
 */
export async function draftOf(spec: Run["spec"]): Promise<DraftSpec> {
  const { environment, params, plugins: _, ...rest } = spec;
  const { defaults } = await resolve(spec);
  return {
    environment: await withoutUsual(environment, spec.preset),
    ...differences(rest, {
      ...defaults,
      name: "",
      preset: "recommended",
      target_performance: null,
    }),
    params: differences(params, defaults.params as object),
  };
}
