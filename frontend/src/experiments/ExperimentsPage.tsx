import "./experiments.css";
import { Plus } from "lucide-react";
import { Link } from "react-router";
import { useCanControl } from "../api/server";
import { ImportButton } from "../home/RunList";
import { Answered, Card, Empty, formatCount, formatDateTime, LinkButton, Page } from "../ui";
import { useExperiments } from "./api";
import { ExperimentStatus } from "./Controls";

export default function ExperimentsPage() {
  const answer = useExperiments();
  const { data } = answer;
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
        <Answered answer={answer} />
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
