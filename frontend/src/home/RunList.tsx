import { useMutation } from "@tanstack/react-query";
import { ChartLine, Plus } from "lucide-react";
import { Link, useNavigate } from "react-router";
import { api, unwrap, upload } from "../api/client";
import { isActive, type Run } from "../api/runs";
import { useCanControl } from "../api/server";
import { useAnswer } from "../api/useAnswer";
import { formatWithUnit } from "../metrics/formats";
import { RunMenu } from "../run/RunMenu";
import {
  Answered,
  Card,
  Empty,
  FileButton,
  formatCount,
  formatDateTime,
  LinkButton,
  Pager,
  Progress,
  StatusBadge,
  usePage,
} from "../ui";
import { usePickedRuns } from "./usePickedRuns";

const PAGE_SIZE = 25;

export function ImportButton() {
  const navigate = useNavigate();
  const importing = useMutation({
    mutationFn: (file: File) => unwrap(api.POST("/api/import", upload(file))),
    onSuccess: ({ kind, id }) => navigate(`/${kind}s/${id}`),
  });
  return (
    <FileButton
      accept=""
      title="Open an exported run or experiment"
      disabled={importing.isPending}
      onFile={importing.mutate}
    >
      Import
    </FileButton>
  );
}

function RunRow({ run, picked, onPick }: { run: Run; picked: boolean; onPick: () => void }) {
  const { performance, title } = run.environment;
  return (
    <tr>
      <td className="run-pick">
        <input
          type="checkbox"
          aria-label={`Compare ${run.name}`}
          checked={picked}
          onChange={onPick}
        />
      </td>
      <td className="run-name truncate">
        <Link className="row-link" to={`/runs/${run.id}`}>
          {run.name}
        </Link>
        <span className="muted">
          {" "}
          #{run.number}
          {!run.name.includes(title) && ` · ${title}`}
        </span>
      </td>
      <td title={run.message ?? undefined}>
        <StatusBadge status={run.status} />
      </td>
      <td className="num roomy">
        {formatCount(run.problems_done)}
        {(isActive(run) || run.status === "paused") && (
          <Progress
            value={run.problems_done}
            max={run.problems}
            label={`Progress of ${run.name}`}
          />
        )}
      </td>
      <td className="num roomy">{formatWithUnit(performance, run.latest.performance)}</td>
      <td className="num roomy">{formatCount(run.standing.macroclassifiers)}</td>
      <td className="muted roomy">{formatDateTime(run.created_at)}</td>
      <td className="run-more">
        <RunMenu compact run={run} />
      </td>
    </tr>
  );
}

export function RunList() {
  const canControl = useCanControl();
  const page = usePage();
  const offset = (page - 1) * PAGE_SIZE;
  const answer = useAnswer({
    queryKey: ["runs", { offset }],
    queryFn: () =>
      unwrap(api.GET("/api/runs", { params: { query: { offset, limit: PAGE_SIZE } } })),
    refresh: ({ runs }) => (runs.some(isActive) ? 500 : 3000),
  });
  const { data, stale } = answer;
  const [picked, togglePick] = usePickedRuns(data?.runs);

  const actions = (
    <>
      {picked.length > 0 && (
        <LinkButton
          icon={ChartLine}
          to={`/compare?${new URLSearchParams(picked.map((id) => ["run", id]))}`}
        >
          Compare {picked.length}
        </LinkButton>
      )}
      {canControl && <ImportButton />}
      {canControl && (
        <LinkButton icon={Plus} to="/new">
          New run
        </LinkButton>
      )}
    </>
  );
  return (
    <Card title="Runs" actions={actions} flush className="run-list">
      <Answered answer={answer} />
      {data?.total === 0 && (
        <Empty title="No runs yet">Runs appear here, and are kept when the server stops.</Empty>
      )}
      {data && data.total > 0 && (
        <table className="table" aria-busy={stale}>
          <thead>
            <tr>
              <td />
              <th>Name</th>
              <th>Status</th>
              <th className="num roomy">Problems</th>
              <th className="num roomy">Performance</th>
              <th className="num roomy">Rules</th>
              <th className="roomy">Started</th>
              <td />
            </tr>
          </thead>
          <tbody>
            {data.runs.map((run) => (
              <RunRow
                key={run.id}
                run={run}
                picked={picked.includes(run.id)}
                onPick={() => togglePick(run.id)}
              />
            ))}
          </tbody>
        </table>
      )}
      {data && (
        <Pager label="Pages of runs" page={page} pages={Math.ceil(data.total / PAGE_SIZE)} />
      )}
    </Card>
  );
}
