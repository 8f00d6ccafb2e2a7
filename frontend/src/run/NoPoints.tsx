import type { Run } from "../api/runs";
import { formatCount, Notice, plural } from "../ui";

export function hasNoPoints({ record_every = 1, problems = 1 }: Run["spec"]) {
  return record_every > problems;
}

/** For a run that ends before its first point. A script may start one, but the form does not. */
export function NoPoints({ spec }: Pick<Run, "spec">) {
  if (!hasNoPoints(spec)) return null;
  const { record_every = 1, problems = 1 } = spec;
  return (
    <Notice tone="warn">
      The curves stay empty: “Record every” is {formatCount(record_every)}, and the run has only{" "}
      {plural(problems, "problem")}.
    </Notice>
  );
}
