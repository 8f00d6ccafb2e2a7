import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { ChartLine, ChevronLeft, ChevronRight, Plus } from "lucide-react";
import { useState } from "react";
import { Link, useNavigate } from "react-router";
import { api, unwrap, upload } from "../api/client";
import { isActive, type Run } from "../api/runs";
import { useCanControl } from "../api/server";
import { describeMetric } from "../metrics/catalog";
import { RunMenu } from "../run/RunMenu";
import {
  Card,
  Empty,
  ErrorNotice,
  FileButton,
  formatCount,
  formatDateTime,
  IconButton,
  LinkButton,
  Loading,
  Progress,
  StatusBadge,
  useUrlState,
} from "../ui";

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
  const { measure, title } = run.environment;
  const performance = run.latest.performance;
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
      <td className="num roomy">
        {describeMetric("performance", measure).format(performance)}
        {measure === "steps" && performance !== undefined && " steps"}
      </td>
      <td className="num roomy">{formatCount(run.latest.macroclassifiers)}</td>
      <td className="muted roomy">{formatDateTime(run.created_at)}</td>
      <td className="run-more">
        <RunMenu compact run={run} />
      </td>
    </tr>
  );
}

export function RunList() {
  const canControl = useCanControl();
  const [page, setPage] = useUrlState("page", "1");
  const number = Math.max(1, Number.parseInt(page, 10) || 1);
  const offset = (number - 1) * PAGE_SIZE;
  const [picked, setPicked] = useState<string[]>([]);
  const { data, error } = useQuery({
    queryKey: ["runs", { offset }],
    queryFn: () =>
      unwrap(api.GET("/api/runs", { params: { query: { offset, limit: PAGE_SIZE } } })),
    refetchInterval: ({ state }) => (state.data?.runs.some(isActive) ? 500 : 3000),
    placeholderData: keepPreviousData,
  });
  const toggle = (id: string) =>
    setPicked(picked.includes(id) ? picked.filter((other) => other !== id) : [...picked, id]);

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
        <LinkButton variant="primary" icon={Plus} to="/new">
          New run
        </LinkButton>
      )}
    </>
  );
  return (
    <Card title="Runs" actions={actions} flush className="run-list">
      {!data && (error ? <ErrorNotice error={error} /> : <Loading />)}
      {data?.total === 0 && (
        <Empty title="No runs yet">Runs appear here, and are kept when the server stops.</Empty>
      )}
      {data && data.total > 0 && (
        <table className="table">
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
                onPick={() => toggle(run.id)}
              />
            ))}
          </tbody>
        </table>
      )}
      {data && (data.total > PAGE_SIZE || number > 1) && (
        <nav className="card-header row" aria-label="Pages of runs">
          <span className="push muted small">
            Page {number} of {Math.max(1, Math.ceil(data.total / PAGE_SIZE))}
          </span>
          <IconButton
            icon={ChevronLeft}
            label="Newer runs"
            disabled={number === 1}
            onClick={() => setPage(String(number - 1))}
          />
          <IconButton
            icon={ChevronRight}
            label="Older runs"
            disabled={offset + PAGE_SIZE >= data.total}
            onClick={() => setPage(String(number + 1))}
          />
        </nav>
      )}
    </Card>
  );
}
