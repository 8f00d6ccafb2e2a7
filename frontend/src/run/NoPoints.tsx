import type { Run } from "../api/runs";
import { formatCount, Notice, plural } from "../ui";

/** Warns of a run that ends before its first point. */
export function NoPoints({ spec: { record_every = 1, problems = 1 } }: Pick<Run, "spec">) {
  if (record_every <= problems) return null;
  return (
    <Notice tone="warn">
      The curves stay empty: “Record every” is {formatCount(record_every)}, and the run has only{" "}
      {plural(problems, "problem")}.
    </Notice>
  );
}
