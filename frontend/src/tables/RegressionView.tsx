import "./tables.css";
import "./answers.css";
import { api, type Schemas } from "../api/client";
import type { Run } from "../api/runs";
import { Agreement } from "../fit/Agreement";
import { Scores } from "../fit/FitView";
import { usePickedRule } from "../population/rules";
import { useLive } from "../population/useLive";
import { Answered, Card, Help, Tabs, useUrlState } from "../ui";
import { Predict } from "./Predict";

const VIEWS = [
  { value: "fit", label: "Fit" },
  { value: "predict", label: "Predict" },
] as const;

const help = (
  <Help topic="the fit">
    <p>
      Each dot is a row, and lies on the diagonal if the rules predict it exactly. Those that the
      picked rule matches stand out. R² is 1 for a perfect fit, and 0 for one as good as the mean.
    </p>
  </Help>
);

function Fit({ run }: { run: Run }) {
  const [rule] = usePickedRule();
  const answer = useLive(run, "fit", { rule }, (request) =>
    api.GET("/api/runs/{run_id}/fit", request),
  );
  return (
    <>
      <Answered answer={answer}>{(fit) => <Scores fit={fit} />}</Answered>
      {answer.data && <Agreement fit={answer.data} />}
    </>
  );
}

export function RegressionView({ run }: { run: Run }) {
  const [view, setView] = useUrlState<(typeof VIEWS)[number]["value"]>("view", "fit");
  const { source } = run.spec.environment as Schemas["Table"];
  const tabs = <Tabs label="View of the table" value={view} onChange={setView} options={VIEWS} />;
  const predicts = view === "predict";
  return (
    <Card
      className={predicts ? "environment" : "environment fit"}
      title={`Predicting ${source.class_column}`}
      aside={!predicts && help}
      actions={tabs}
    >
      {predicts ? <Predict run={run} /> : <Fit run={run} />}
    </Card>
  );
}
