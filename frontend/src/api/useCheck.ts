import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useDebounced } from "../ui";
import { type ApiError, type Call, isRefusal, unwrap } from "./client";

/**
 * What the server makes of something that is being edited: an answer, or a refusal that says what
 * is wrong. It asks when the typing pauses, and the last verdict stands until the next arrives.
 */
export function useCheck<Answer>(
  name: string,
  draft: object,
  post: (options: { body: never; signal: AbortSignal }) => Call<Answer>,
) {
  const text = useDebounced(JSON.stringify(draft), 120);
  const { data, error } = useQuery({
    queryKey: [name, text],
    queryFn: async ({ signal }): Promise<{ answer?: Answer; refusal?: ApiError }> => {
      try {
        return { answer: await unwrap(post({ body: JSON.parse(text) as never, signal })) };
      } catch (refusal) {
        if (isRefusal(refusal)) return { refusal };
        throw refusal;
      }
    },
    placeholderData: keepPreviousData,
    staleTime: 10_000,
  });
  return { ...data, error };
}
