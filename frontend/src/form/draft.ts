import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useMemo, useState } from "react";
import { ApiError, api, type Schemas, unwrap } from "../api/client";
import type { DraftSpec } from "../api/runs";
import { useDebounced, useUrlState } from "../ui";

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

interface Verdict {
  resolved?: Schemas["Resolved"];
  errors: Record<string, string>;
}

/** What the server makes of a draft: the full spec, or what is wrong with each field. */
export function useVerdict(draft: DraftSpec): Verdict {
  const text = useDebounced(JSON.stringify(draft), 150);
  const { data } = useQuery({
    queryKey: ["verdict", text],
    queryFn: async ({ signal }): Promise<Verdict> => {
      try {
        const call = api.POST("/api/spec/resolve", { body: JSON.parse(text), signal });
        return { resolved: await unwrap(call), errors: {} };
      } catch (error) {
        if (error instanceof ApiError && error.status === 422) return { errors: error.fields };
        throw error;
      }
    },
    placeholderData: keepPreviousData,
    staleTime: 10_000,
  });
  return data ?? { errors: {} };
}

/** The full spec of `draft`, or of its last valid form while the user is correcting it. */
export function useLastResolved(draft: DraftSpec) {
  const spec = useVerdict(draft).resolved?.spec;
  const [last, setLast] = useState(spec);
  if (spec && spec !== last) setLast(spec);
  return spec ?? last;
}
