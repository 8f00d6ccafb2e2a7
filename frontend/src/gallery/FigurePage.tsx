import "./gallery.css";
import { Copy, Play, RotateCw } from "lucide-react";
import { Link, useParams } from "react-router";
import { api, apiUrl, unwrap } from "../api/client";
import { isActive } from "../api/runs";
import { useCanControl } from "../api/server";
import { useAnswer } from "../api/useAnswer";
import { editorLink } from "../experiments/api";
import { BaseSettings } from "../experiments/BaseSettings";
import { Controls, ExperimentProgress } from "../experiments/Controls";
import { ExportMenu, IMAGE_FORMATS } from "../experiments/ExportMenu";
import { MeanCurves } from "../experiments/MeanCurves";
import { ResultsTable } from "../experiments/ResultsTable";
import { useView } from "../experiments/view";
import { Answered, Button, Card, Empty, LinkButton, MenuDownload, Page } from "../ui";
import { type Exhibit, FIGURES, ofFigure, useFollowExperiments, useRunFigure } from "./api";
import { Claims } from "./Claims";
import { FitPlot } from "./FitPlot";
import { VerdictBadge } from "./VerdictBadge";

const missing = (
  <Empty title="There is no such figure">
    <LinkButton to="/gallery">All figures</LinkButton>
  </Empty>
);

function Details({ figure, experiment, judgement }: Exhibit) {
  const view = useView(experiment ?? undefined, [figure.metric, ...figure.beside]);
  const run = useRunFigure();
  const canControl = useCanControl();
  const underWay = experiment && (isActive(experiment) || experiment.status === "paused");
  const lead = (
    <>
      <Link to="/gallery">{figure.paper}</Link>, {figure.source}
      {experiment && (
        <>
          {" · "}
          <Link to={`/experiments/${experiment.id}`}>Open as an experiment</Link>
        </>
      )}
    </>
  );
  const actions = (
    <>
      {experiment && <Controls experiment={experiment} />}
      {canControl && !underWay && (
        <Button
          variant={experiment ? "plain" : "primary"}
          icon={experiment ? RotateCw : Play}
          disabled={run.isPending}
          onClick={() => run.mutate(figure.id)}
        >
          {experiment ? "Run again" : "Run ten seeds"}
        </Button>
      )}
      {canControl && (
        <LinkButton icon={Copy} to={editorLink({ ...figure.experiment, name: figure.title })}>
          Edit a copy
        </LinkButton>
      )}
      {experiment && (
        <ExportMenu view={view}>
          {judgement.fit &&
            IMAGE_FORMATS.map((format) => (
              <MenuDownload key={format} href={apiUrl(`/api/figures/${figure.id}/fit.${format}`)}>
                Fitted law as {format.toUpperCase()}
              </MenuDownload>
            ))}
        </ExportMenu>
      )}
    </>
  );
  return (
    <Page
      title={figure.title}
      aside={<VerdictBadge verdict={judgement.verdict} />}
      lead={lead}
      actions={actions}
    >
      {experiment && (
        <ExperimentProgress value={experiment.counts.finished ?? 0} max={experiment.runs} />
      )}
      {experiment && !figure.law && <MeanCurves view={view} />}
      {judgement.fit && <FitPlot fit={judgement.fit} />}
      <Claims claims={judgement.claims} />
      {experiment && figure.law && <MeanCurves view={view} />}
      {experiment && <ResultsTable view={view} />}
      <Card title="Assumptions">
        <ul className="assumptions">
          {figure.assumptions.map((assumption) => (
            <li key={assumption}>{assumption}</li>
          ))}
        </ul>
        <BaseSettings base={figure.experiment.base} />
      </Card>
    </Page>
  );
}

export default function FigurePage() {
  const { id = "" } = useParams();
  useFollowExperiments();
  const answer = useAnswer({
    queryKey: [...FIGURES, id],
    queryFn: () => unwrap(api.GET("/api/figures/{figure_id}", ofFigure(id))),
    refresh: ({ judgement }) => judgement.verdict === "running" && 1000,
  });
  return answer.data ? <Details {...answer.data} /> : <Answered answer={answer} gone={missing} />;
}
