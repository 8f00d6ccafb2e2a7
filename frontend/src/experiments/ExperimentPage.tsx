import { useQuery } from "@tanstack/react-query";
import { Link, useParams } from "react-router";
import { api, unwrap } from "../api/client";
import { isActive } from "../api/runs";
import { CopyAs } from "../snippets/CopyAs";
import { Card, ErrorNotice, formatCount, Loading, Page, plural } from "../ui";
import { EXPERIMENTS, type Experiment, ofExperiment, pollInterval } from "./api";
import { BaseSettings } from "./BaseSettings";
import { Controls, ExperimentProgress, ExperimentStatus } from "./Controls";
import { ExperimentMenu } from "./ExperimentMenu";
import { ExportMenu } from "./ExportMenu";
import { MeanCurves } from "./MeanCurves";
import { OverlayButton } from "./OverlayButton";
import { ResultsTable } from "./ResultsTable";
import { useView } from "./view";

const IDLE_INTERVAL = 5000;

function Details({ experiment }: { experiment: Experiment }) {
  const view = useView(experiment);
  const { name, notes, figure, variants, spec, counts, runs, problems, problems_done } = experiment;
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
      {notes && <p className="experiment-notes">{notes}</p>}
      <MeanCurves view={view} />
      <ResultsTable view={view} />
      <Card title="Base settings">
        <BaseSettings base={spec.base} />
      </Card>
    </Page>
  );
}

export default function ExperimentPage() {
  const { id = "" } = useParams();
  const { data, error } = useQuery({
    queryKey: [EXPERIMENTS, id],
    queryFn: () => unwrap(api.GET("/api/experiments/{experiment_id}", ofExperiment(id))),
    refetchInterval: ({ state: { data } }) =>
      data && (isActive(data) ? pollInterval(data.runs) : IDLE_INTERVAL),
  });
  if (data) return <Details key={id} experiment={data} />;
  if (!error) return <Loading />;
  return (
    <Page title="Experiment">
      <ErrorNotice error={error} />
      <Link to="/experiments">All experiments</Link>
    </Page>
  );
}
