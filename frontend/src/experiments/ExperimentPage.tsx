import { Link, useParams } from "react-router";
import { api, unwrap } from "../api/client";
import { isActive } from "../api/runs";
import { useAnswer } from "../api/useAnswer";
import { CopyAs } from "../snippets/CopyAs";
import { Answered, Card, Empty, formatCount, LinkButton, Notes, Page, plural } from "../ui";
import { EXPERIMENTS, type Experiment, IDLE_INTERVAL, ofExperiment, pollInterval } from "./api";
import { BaseSettings } from "./BaseSettings";
import { Controls, ExperimentProgress, ExperimentStatus } from "./Controls";
import { ExperimentMenu } from "./ExperimentMenu";
import { ExportMenu } from "./ExportMenu";
import { useFirstTask } from "./editor/tasks";
import { MeanCurves } from "./MeanCurves";
import { OverlayButton } from "./OverlayButton";
import { ResultsTable } from "./ResultsTable";
import { useView } from "./view";

const missing = (
  <Empty title="There is no such experiment">
    <p>It may have been deleted.</p>
    <LinkButton to="/experiments">All experiments</LinkButton>
  </Empty>
);

function Details({ experiment }: { experiment: Experiment }) {
  const view = useView(experiment);
  const { name, notes, figure, variants, spec, counts, runs, problems, problems_done } = experiment;
  const task = useFirstTask(spec);
  const lead = (
    <>
      {plural(variants.length, "variant")} × {plural(spec.seeds, "seed")} ·{" "}
      {formatCount(counts.finished)} of {plural(runs, "run")} finished
      {figure && (
        <>
          {" · "}
          <Link to={`/gallery/${figure}`}>The paper’s claims</Link>
        </>
      )}
    </>
  );
  const actions = (
    <>
      <Controls experiment={experiment} />
      <OverlayButton view={view} />
      <ExportMenu view={view} />
      <CopyAs experiment={experiment.id} />
      <ExperimentMenu experiment={experiment} />
    </>
  );
  return (
    <Page
      title={name}
      aside={<ExperimentStatus experiment={experiment} />}
      lead={lead}
      actions={actions}
    >
      <ExperimentProgress value={problems_done} max={problems} />
      <Notes text={notes} />
      <MeanCurves view={view} />
      <ResultsTable view={view} />
      <Card title="Base settings">
        <BaseSettings
          base={spec.base}
          task={task}
          tasks={experiment.tasks}
          varied={Object.keys(spec.grid)}
        />
      </Card>
    </Page>
  );
}

export default function ExperimentPage() {
  const { id = "" } = useParams();
  const answer = useAnswer({
    queryKey: [EXPERIMENTS, id],
    queryFn: () => unwrap(api.GET("/api/experiments/{experiment_id}", ofExperiment(id))),
    refresh: (data) => (isActive(data) ? pollInterval(data.runs) : IDLE_INTERVAL),
  });
  if (!answer.data || answer.gone) return <Answered answer={answer} gone={missing} />;
  return <Details experiment={answer.data} />;
}
