import { keepPreviousData, type UseQueryOptions, useQuery } from "@tanstack/react-query";
import type { Answer } from "../ui";
import { isGone, isRefusal } from "./client";

const RETRY_MS = 2000;

interface Question<Data> extends Omit<UseQueryOptions<Data>, "refetchInterval"> {
  /** Milliseconds until an answer is asked for again, or false if it cannot change. */
  refresh?: (data: Data) => number | false;
}

/**
 * `useQuery` for whatever a view shows. The key must hold the whole question, its moment included.
 * It asks until the server answers or refuses, so a view recovers by itself.
 *
 *     const seeds = useAnswer({ queryKey: ["seeds", id], queryFn: () => unwrap(api.GET(...)) });
 *     return <Answered answer={seeds}>{(rows) => <Table rows={rows} />}</Answered>;
 *
 * A view whose frame stays while it waits says the same in two parts:
 *
 *     <Answered answer={seeds} />
 *     <div aria-busy={seeds.stale}>{seeds.data && <Table rows={seeds.data} />}</div>
 */
export function useAnswer<Data>({ refresh, ...question }: Question<Data>): Answer<Data> {
  const query = useQuery({
    retry: (_, error) => !isRefusal(error),
    retryDelay: RETRY_MS,
    refetchInterval: ({ state: { data, error } }) =>
      data !== undefined && !isRefusal(error) && refresh?.(data),
    placeholderData: keepPreviousData,
    ...question,
  });
  const error = query.failureReason ?? query.error;
  const isComing = query.isEnabled && !error;
  return {
    data: query.isPlaceholderData && !isComing ? undefined : query.data,
    stale: query.isPlaceholderData && isComing,
    error,
    gone: isGone(error),
  };
}
