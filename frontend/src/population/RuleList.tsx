import "./population.css";
import { formatPercent } from "../ui";
import { Condition, MissingNote } from "./Condition";
import { type Column, useColumns } from "./columns";
import { type Info, type Rule, usePickedRule } from "./rules";

interface RuleListProps {
  label: string;
  info: Info;
  rules: Rule[];
  columns?: string;
  /** The same rules a moment earlier. What has changed is shown. */
  before?: Rule[];
  /** A word beside each rule. */
  roles?: string[];
  /** These rules are in the population, so a click can pick them. */
  pickable?: boolean;
  /** The picked rule's id and how to change it, for a page that keeps its own. */
  picking?: [number | undefined, (id: number) => void];
  /** Further columns by their titles, each with a share for every rule. */
  measures?: Record<string, number[]>;
}

function Value({
  column,
  info,
  rule,
  old,
}: {
  column: Column;
  info: Info;
  rule: Rule;
  old?: Rule;
}) {
  const [now, then] = [column.text(rule, info), old && column.text(old, info)];
  if (then === undefined || then === now) return now;
  return (
    <>
      <span className="muted">{then} → </span>
      <strong>{now}</strong>
    </>
  );
}

/** A short table of given rules. */
export function RuleList(props: RuleListProps) {
  const { label, info, rules, columns, before, roles, pickable, picking, measures = {} } = props;
  const shown = useColumns(columns);
  const shared = usePickedRule();
  const [picked, pick] = picking ?? shared;
  const hasRoles = roles?.some(Boolean);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <section className="rule-list" aria-label={label} tabIndex={0}>
      <table className="table rule-table">
        <thead>
          <tr>
            {hasRoles && <th>Role</th>}
            <th>
              Condition <MissingNote rules={rules} />
            </th>
            {shown.map(({ name, title, help }) => (
              <th key={name} className="num" data-column={name} title={help}>
                {title}
              </th>
            ))}
            {Object.keys(measures).map((title) => (
              <th key={title} className="num">
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rules.map((rule, row) => {
            const condition = <Condition info={info} rule={rule} before={before?.[row]} />;
            const choose = pickable ? () => pick(rule.id) : undefined;
            return (
              // biome-ignore lint/suspicious/noArrayIndexKey: one rule may be listed twice
              <tr key={row} data-picked={rule.id === picked} onClick={choose}>
                {hasRoles && <td className="muted">{roles?.[row]}</td>}
                <td className="condition-cell">
                  {pickable ? (
                    <button type="button" className="bare">
                      {condition}
                    </button>
                  ) : (
                    condition
                  )}
                </td>
                {shown.map((column) => (
                  <td key={column.name} className="num" data-column={column.name}>
                    <Value column={column} info={info} rule={rule} old={before?.[row]} />
                  </td>
                ))}
                {Object.entries(measures).map(([title, shares]) => (
                  <td key={title} className="num">
                    {formatPercent(shares[row])}
                  </td>
                ))}
              </tr>
            );
          })}
        </tbody>
      </table>
    </section>
  );
}
