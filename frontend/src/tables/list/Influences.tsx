import type { ReactNode } from "react";
import type { Schemas } from "../../api/client";
import { formatPercent, Help, plural } from "../../ui";
import { Meter } from "./Meter";
import type { RuleList } from "./useRuleList";

const SHOWN = 7;

interface SharesProps {
  title: string;
  shares: Schemas["ColumnShare"][];
  /** The help. */
  children: ReactNode;
}

function Shares({ title, shares, children }: SharesProps) {
  if (!shares.length) return null;
  return (
    <section aria-label={title}>
      <header className="row">
        <h3>{title}</h3>
        <Help topic={title.toLowerCase()}>{children}</Help>
      </header>
      <ul className="list-shares">
        {shares.slice(0, SHOWN).map(({ columns: [one, other], share }) => (
          <li key={JSON.stringify([one, other])}>
            <span>
              {one}
              {other !== undefined && <span className="muted"> with </span>}
              {other}
            </span>
            <Meter share={share} />
            <span className="num muted">{formatPercent(share, 0)}</span>
          </li>
        ))}
      </ul>
      {shares.length > SHOWN && (
        <p className="small muted">and {plural(shares.length - SHOWN, "lesser column")}</p>
      )}
    </section>
  );
}

export function Influences({ list }: { list: RuleList }) {
  return (
    <>
      <Shares title="Columns that matter" shares={list.columns}>
        <p>
          How much the list's answers change when a column is shuffled among the training rows, as a
          share of the change from all columns.
        </p>
        <p>A column that the list does not use may still tell the same as one that it does.</p>
      </Shares>
      <Shares title="Columns that matter together" shares={list.pairs}>
        <p>
          What one of these columns says depends on the other. The figure is the share of the
          variation in the list's answers that takes both to explain.
        </p>
        <p>Near 100%, neither column says anything by itself.</p>
      </Shares>
    </>
  );
}
