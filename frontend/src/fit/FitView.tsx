import "./fit.css";
import { api, type Schemas } from "../api/client";
import type { Run } from "../api/runs";
import { usePickedRule } from "../population/rules";
import { useLive } from "../population/useLive";
import {
  Answered,
  Card,
  formatCount,
  formatNumber,
  formatPrecise,
  Help,
  Tabs,
  useUrlState,
} from "../ui";
import { Agreement } from "./Agreement";
import { Lines } from "./Lines";
import { Surfaces } from "./Surfaces";

export function Scores({ fit }: { fit: Schemas["Agreement"] }) {
  return (
    <div className="fit-scores">
      <dl>
        <div>
          <dt>Mean error</dt>
          <dd className="num">{fit.error_text ?? formatPrecise(fit.error)}</dd>
        </div>
        <div>
          <dt>R²</dt>
          <dd className="num">{formatNumber(fit.r2, 4)}</dd>
        </div>
      </dl>
      <p className="small muted">
        On {fit.measured_on}.
        {fit.unmatched > 0 && ` No rule matches ${formatCount(fit.unmatched)} of them.`}
      </p>
    </div>
  );
}

const VIEWS = [
  { value: "graph", label: "Function" },
  { value: "agreement", label: "Predicted against actual" },
] as const;

function Graph({ run }: { run: Run }) {
  const [rule] = usePickedRule();
  const answer = useLive(run, "graph", { rule }, (request) =>
    api.GET("/api/runs/{run_id}/graph", request),
  );
  const Drawing = run.environment.input_length === 1 ? Lines : Surfaces;
  return <Answered answer={answer}>{(graph) => <Drawing graph={graph} />}</Answered>;
}

/** How near the rules come to the values that they are to predict. */
export function FitView({ run }: { run: Run }) {
  const [rule] = usePickedRule();
  const [view, setView] = useUrlState<"graph" | "agreement">("view", "graph");
  const answer = useLive(run, "fit", { rule }, (request) =>
    api.GET("/api/runs/{run_id}/fit", request),
  );
  const hasGraph = run.environment.views.includes("graph");
  const showsGraph = hasGraph && view !== "agreement";
  const help = (
    <Help topic="the fit">
      <p>
        {showsGraph
          ? "Each rule predicts only within its own part of the inputs, and the prediction is the mean of those that match, weighted by fitness. Rules grow wide where the function is straight, and stay narrow where it bends. Click one to read it."
          : "Each dot is one case, and lies on the diagonal if the rules predict it exactly. Those that the picked rule matches stand out."}
      </p>
      <p>R² is 1 for a perfect fit, and 0 for one that is no better than the mean.</p>
    </Help>
  );
  const tabs = hasGraph && <Tabs label="Chart" value={view} onChange={setView} options={VIEWS} />;
  return (
    <Card className="environment fit" title="The fit" aside={help} actions={tabs}>
      <Answered answer={answer}>{(fit) => <Scores fit={fit} />}</Answered>
      {showsGraph ? <Graph run={run} /> : answer.data && <Agreement fit={answer.data} />}
    </Card>
  );
}
