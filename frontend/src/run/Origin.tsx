import { Link } from "react-router";
import type { Schemas } from "../api/client";
import type { Run } from "../api/runs";
import { formatCount } from "../ui";
import { useStoredRun } from "./useLiveRun";

/** The parent may have been deleted, or be on the server from which the fork was exported. */
function ForkedFrom({ parent }: { parent: Schemas["Parent"] }) {
  const { data, gone } = useStoredRun(parent.id);
  const words = `forked at ${formatCount(parent.problems)}`;
  if (gone) return `${words} from a run that is not on this server`;
  return data ? <Link to={`/runs/${parent.id}?at=${parent.problems}`}>{words}</Link> : words;
}

export function Origin({ run }: { run: Run }) {
  const { environment, parent, spec } = run;
  return (
    <span className="muted">
      {!run.name.includes(environment.title) && `${environment.title} · `}N ={" "}
      {formatCount(spec.params?.population_size)} · seed {run.seed}
      {parent && (
        <>
          {" · "}
          <ForkedFrom parent={parent} />
        </>
      )}
      {!parent && !run.from_spec && " · started from given rules"}
      {run.group_id && (
        <>
          {" · "}
          <Link to={`/experiments/${run.group_id}`}>part of an experiment</Link>
        </>
      )}
    </span>
  );
}
