import { useLocation, useNavigate } from "react-router";
import { api, unwrap } from "../api/client";
import { ofRun, type Run, useRunChange } from "../api/runs";
import { useAnswer } from "../api/useAnswer";
import { Answered, ConfirmDialog, Notice, plural } from "../ui";

const FORKS_NAMED = 3;

function Forks({ run }: { run: Run }) {
  const query = { parent: run.id, limit: FORKS_NAMED };
  const forks = useAnswer({
    queryKey: ["runs", query],
    queryFn: () => unwrap(api.GET("/api/runs", { params: { query } })),
  });
  return (
    <Answered answer={forks} loading="Looking for its forks…">
      {({ total, runs }) =>
        total > 0 && (
          <Notice>
            It has {plural(total, "fork")}: {runs.map(({ name }) => `“${name}”`).join(", ")}
            {total > runs.length && " and more"}. A fork keeps working without it, and loses only
            its link to this run.
          </Notice>
        )
      }
    </Answered>
  );
}

export function DeleteDialog({ run, onClose }: { run: Run; onClose: () => void }) {
  const change = useRunChange();
  const navigate = useNavigate();
  const { pathname } = useLocation();
  const remove = () => {
    if (pathname !== "/") navigate("/");
    change.mutate(api.DELETE("/api/runs/{run_id}", ofRun(run.id)));
  };
  return (
    <ConfirmDialog title="Delete this run?" action="Delete" onConfirm={remove} onClose={onClose}>
      <p>“{run.name}” goes for good, with its curves and its rules.</p>
      <Forks run={run} />
    </ConfirmDialog>
  );
}
