import "./experiments.css";
import { useQuery } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { Link } from "react-router";
import { api, unwrap } from "../api/client";
import { isActive } from "../api/runs";
import { useCanControl } from "../api/server";
import { ImportButton } from "../home/RunList";
import {
  Card,
  Empty,
  ErrorNotice,
  formatCount,
  formatDateTime,
  LinkButton,
  Loading,
  Page,
} from "../ui";
import { EXPERIMENTS } from "./api";
import { ExperimentStatus } from "./Controls";

export default function ExperimentsPage() {
  const { data, error } = useQuery({
    queryKey: [EXPERIMENTS, "list"],
    queryFn: () => unwrap(api.GET("/api/experiments")),
    refetchInterval: ({ state }) => (state.data?.some(isActive) ? 1000 : 5000),
  });
  const actions = useCanControl() && (
    <>
      <ImportButton />
      <LinkButton variant="primary" icon={Plus} to="/experiments/new">
        New experiment
      </LinkButton>
    </>
  );
  return (
    <Page title="Experiments" lead="Compare settings over many seeds." actions={actions}>
      <Card flush>
        {!data && (error ? <ErrorNotice error={error} /> : <Loading />)}
        {data?.length === 0 && (
          <Empty title="No experiments yet">
            <p>
              Start your own, or run <Link to="/gallery">a figure from the papers</Link>.
            </p>
          </Empty>
        )}
        {data && data.length > 0 && (
          <table className="table experiment-list">
            <thead>
              <tr>
                <th>Name</th>
                <th>Status</th>
                <th className="num">Runs finished</th>
                <th>Started</th>
              </tr>
            </thead>
            <tbody>
              {data.map((experiment) => (
                <tr key={experiment.id}>
                  <td>
                    <Link className="row-link" to={`/experiments/${experiment.id}`}>
                      {experiment.name}
                    </Link>
                  </td>
                  <td>
                    <ExperimentStatus experiment={experiment} />
                  </td>
                  <td className="num">
                    {formatCount(experiment.counts.finished)} of {formatCount(experiment.runs)}
                  </td>
                  <td className="muted">{formatDateTime(experiment.created_at)}</td>
                </tr>
              ))}
            </tbody>
          </table>
        )}
      </Card>
    </Page>
  );
}
