import { useDebounced } from "../ui";
import { type ApiError, type Call, isRefusal, unwrap } from "./client";
import { useAnswer } from "./useAnswer";

/**
 * What the server makes of something that is being edited: an answer, or a refusal that says what
 * is wrong. It asks when the typing pauses, and the last verdict is `stale` until the next arrives.
 */
export function useCheck<Answer>(
  name: string,
  draft: object,
  post: (options: { body: never; signal: AbortSignal }) => Call<Answer>,
) {
  const typed = JSON.stringify(draft);
  const text = useDebounced(typed, 120);
  const { data, stale, error } = useAnswer({
    queryKey: [name, text],
    queryFn: async ({ signal }): Promise<{ answer?: Answer; refusal?: ApiError }> => {
      try {
        return { answer: await unwrap(post({ body: JSON.parse(text) as never, signal })) };
      } catch (refusal) {
        if (isRefusal(refusal)) return { refusal };
        throw refusal;
      }
    },
    staleTime: 10_000,
  });
  return { ...data, stale: stale || text !== typed, error };
}
