import { useCallback } from "react";
import { parsePath, useNavigate, useSearchParams } from "react-router";

/** Changes several keys of the URL's query at once. `null` removes a key. */
export function useSetUrlState() {
  const navigate = useNavigate();
  return useCallback(
    (changes: Record<string, string | null>) => {
      // Read the address itself: the router's copy is stale after another change in this tick.
      const { pathname, search } = parsePath(location.hash.slice(1));
      const query = new URLSearchParams(search);
      for (const [key, value] of Object.entries(changes)) {
        if (value === null) query.delete(key);
        else query.set(key, value);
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
