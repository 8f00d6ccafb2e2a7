import { useEffect, useState } from "react";
import { useUrlState } from "../ui";

const PAUSE_MS = 200;

/** Text that changes at once as it is typed, and reaches the URL when the typing pauses. */
export function useTypedUrlState(key: string, fallback = "") {
  const [stored, store] = useUrlState(key, fallback);
  const [typed, setTyped] = useState<string>();
  if (typed === stored) setTyped(undefined);
  useEffect(() => {
    if (typed === undefined) return;
    const timer = setTimeout(() => store(typed), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed, store]);
  return [typed ?? stored, setTyped as (text: string) => void] as const;
}
