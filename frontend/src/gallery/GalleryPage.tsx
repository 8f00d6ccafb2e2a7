import "./gallery.css";
import { Play } from "lucide-react";
import { Link } from "react-router";
import { api, unwrap } from "../api/client";
import { useCanControl } from "../api/server";
import { useAnswer } from "../api/useAnswer";
import { Answered, Button, Page, Progress, plural } from "../ui";
import { type Exhibit, FIGURES, useFollowExperiments, useRunAllFigures, useRunFigure } from "./api";
import { VerdictBadge } from "./VerdictBadge";

function FigureCard({ figure, experiment, judgement }: Exhibit) {
  const run = useRunFigure();
  const canControl = useCanControl();
  const { claims, verdict } = judgement;
  const held = claims.filter((claim) => claim.verdict === "reproduced").length;
  return (
    <li className="card figure-card">
      <p className="small muted">{figure.source}</p>
      <h3>
        <Link to={`/gallery/${figure.id}`}>{figure.title}</Link>
      </h3>
      <p className="muted figure-gist">{claims.map((claim) => claim.text).join(" ")}</p>
      <div className="figure-state">
        {experiment || !canControl ? (
          <VerdictBadge verdict={verdict} />
        ) : (
          <Button
            compact
            icon={Play}
            aria-label={`Run ${figure.title}`}
            disabled={run.isPending}
            onClick={() => run.mutate(figure.id)}
          >
            Run
          </Button>
        )}
        {experiment && verdict === "running" ? (
          <Progress
            value={experiment.counts.finished ?? 0}
            max={experiment.runs}
            label={`Progress of ${figure.title}`}
          />
        ) : (
          <span className="push small muted">
            {experiment?.status === "finished" && `${held} of `}
            {plural(claims.length, "claim")}
          </span>
        )}
      </div>
    </li>
  );
}

export default function GalleryPage() {
  useFollowExperiments();
  const answer = useAnswer({
    queryKey: FIGURES,
    queryFn: () => unwrap(api.GET("/api/figures")),
    refresh: (exhibits) =>
      exhibits.some(({ judgement }) => judgement.verdict === "running") && 2000,
  });
  const { data } = answer;
  const runAll = useRunAllFigures();
  const papers = [...new Set(data?.map(({ figure }) => figure.paper))];
  const left = data?.filter(({ experiment }) => !experiment).length ?? 0;
  const actions = useCanControl() && left > 0 && (
    <Button
      variant="primary"
      icon={Play}
      title="This takes some minutes"
      disabled={runAll.isPending}
      onClick={() => runAll.mutate()}
    >
      {left === data?.length ? "Run all" : `Run the other ${left}`}
    </Button>
  );
  return (
    <Page
      title="Papers"
      lead="Each figure is an experiment over ten seeds. Its verdict comes from your own runs."
      actions={actions}
    >
      <Answered answer={answer} />
      {papers.map((paper) => (
        <section key={paper} className="stack">
          <h2 className="paper-name">{paper}</h2>
          <ul className="figure-cards">
            {data
              ?.filter(({ figure }) => figure.paper === paper)
              .map((exhibit) => (
                <FigureCard key={exhibit.figure.id} {...exhibit} />
              ))}
          </ul>
        </section>
      ))}
    </Page>
  );
}
