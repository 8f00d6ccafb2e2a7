import { useCallback } from "react";
import { parsePath, useNavigate, useSearchParams } from "react-router";

/** Changes several keys of the URL's query at once. A list repeats its key, and `null` removes it. */
export function useSetUrlState() {
  const navigate = useNavigate();
  return useCallback(
    (changes: Record<string, string | string[] | null>) => {
      // Read the address itself: the router's copy is stale after another change in this tick.
      const { pathname, search } = parsePath(location.hash.slice(1));
      const query = new URLSearchParams(search);
      for (const [key, value] of Object.entries(changes)) {
        query.delete(key);
        for (const item of [value ?? []].flat()) query.append(key, item);
      }
      navigate({ pathname, search: query.toString() }, { replace: true });
    },
    [navigate],
  );
}

/** Like `useState`, but kept in the URL, so that a view survives a reload and can be shared. */
export function useUrlState<Value extends string = string>(
  key: string,
  fallback: NoInfer<Value> = "" as Value,
) {
  const [query] = useSearchParams();
  const setUrlState = useSetUrlState();
  const set = useCallback(
    (value: Value | null) => setUrlState({ [key]: value === fallback ? null : value }),
    [key, fallback, setUrlState],
  );
  return [(query.get(key) ?? fallback) as Value, set] as const;
}

/** A whole number kept in the URL, or undefined. */
export function useUrlNumber(key: string) {
  const [text, setText] = useUrlState(key);
  const set = (value: number | undefined) => setText(value === undefined ? null : String(value));
  return [/^\d+$/.test(text) ? Number(text) : undefined, set] as const;
}
