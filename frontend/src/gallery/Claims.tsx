import { Check, FlaskConical, X } from "lucide-react";
import type { Schemas } from "../api/client";
import { editorLink } from "../experiments/api";
import { Card, LinkButton } from "../ui";
import { VerdictBadge } from "./VerdictBadge";

function Measurement({ label, expected, measured, holds }: Schemas["Measurement"]) {
  const Mark = holds ? Check : X;
  return (
    <li className="measurement" data-holds={holds}>
      <span className="muted">{label}</span>
      <span className="num muted">
        <span className="visually-hidden">Expected </span>
        {expected}
      </span>
      <strong className="num">
        <span className="visually-hidden">Measured </span>
        {measured}
      </strong>
      {holds !== null && <Mark role="img" aria-label={holds ? "Holds" : "Does not hold"} />}
    </li>
  );
}

/** Each claim beside what was measured, and the verdict. */
export function Claims({ claims }: { claims: Schemas["JudgedClaim"][] }) {
  return (
    <Card flush>
      <div className="claim claim-headings small muted" aria-hidden="true">
        <span>Claim</span>
        <span className="measurement">
          <span>Measurement</span>
          <span>Expected</span>
          <span>Measured</span>
        </span>
        <span>Verdict</span>
      </div>
      {claims.map(({ text, measurements, verdict, cause, probe }) => (
        <section key={text} className="claim" aria-label={text}>
          <p>{text}</p>
          <ul>
            {measurements.map((measurement) => (
              <Measurement key={measurement.label} {...measurement} />
            ))}
          </ul>
          <div>
            <VerdictBadge verdict={verdict} />
          </div>
          {cause && (
            <div className="claim-cause">
              <p>{cause}</p>
              {probe && (
                <LinkButton compact icon={FlaskConical} to={editorLink(probe)}>
                  See for yourself
                </LinkButton>
              )}
            </div>
          )}
        </section>
      ))}
    </Card>
  );
}
