import "./fit.css";
import { api, type Schemas } from "../api/client";
import type { Run } from "../api/runs";
import { usePickedRule } from "../population/rules";
import { useLive } from "../population/useLive";
import { Answered, Card, formatCount, formatNumber, formatPrecise, Help } from "../ui";
import { Agreement } from "./Agreement";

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

/** How near the rules come to the values that they are to predict. */
export function FitView({ run }: { run: Run }) {
  const [rule] = usePickedRule();
  const answer = useLive(run, "fit", { rule }, (request) =>
    api.GET("/api/runs/{run_id}/fit", request),
  );
  const help = (
    <Help topic="the fit">
      <p>
        Each dot is one case, and lies on the diagonal if the rules predict it exactly. Those that
        the picked rule matches stand out.
      </p>
      <p>R² is 1 for a perfect fit, and 0 for one that is no better than the mean.</p>
    </Help>
  );
  return (
    <Card className="environment fit" title="The fit" aside={help}>
      <Answered answer={answer}>
        {(fit) => (
          <>
            <Scores fit={fit} />
            <Agreement fit={fit} />
          </>
        )}
      </Answered>
    </Card>
  );
}
