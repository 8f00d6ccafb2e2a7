import type { ReactNode } from "react";
import { ErrorNotice, Loading } from "./feedback";

/** Where a question to the server stands. `useAnswer` gives one. */
export interface Answer<Data> {
  /** Undefined while the first answer loads, and when this question has failed without one. */
  data: Data | undefined;
  /** `data` answers the question before, and fills in until this one's arrives. Show it faded. */
  stale: boolean;
  /** Why the last attempt failed. Any `data` is then an earlier answer to the same question. */
  error: Error | null;
  /** What was asked about does not exist, or no longer. */
  gone: boolean;
}

interface AnsweredProps<Data> {
  answer: Answer<Data>;
  /** The words beside the spinner. */
  loading?: string;
  /** Shown for something that is gone, in place of the server's words. */
  gone?: ReactNode;
  children?: (data: Data) => ReactNode;
}

/** An answer, faded while it is stale, or else why there is none. */
export function Answered<Data>({ answer, loading, gone, children }: AnsweredProps<Data>) {
  const { data, stale, error } = answer;
  if (answer.gone) return gone ?? <ErrorNotice error={error} />;
  if (data === undefined && !error) return <Loading>{loading}</Loading>;
  return (
    <>
      <ErrorNotice error={error} />
      {data !== undefined && children && (
        <div className="answered" aria-busy={stale}>
          {children(data)}
        </div>
      )}
    </>
  );
}
