import "./population.css";
import { Condition } from "./Condition";
import { type Column, columnsNamed, USUAL_COLUMNS } from "./columns";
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
export function RuleList({ label, info, rules, columns, before, roles, pickable }: RuleListProps) {
  const shown = columnsNamed(columns ?? USUAL_COLUMNS);
  const [picked, pick] = usePickedRule();
  const hasRoles = roles?.some(Boolean);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <section className="rule-list" aria-label={label} tabIndex={0}>
      <table className="table rule-table">
        <thead>
          <tr>
            {hasRoles && <th>Role</th>}
            <th>Condition</th>
            {shown.map(({ name, title, help }) => (
              <th key={name} className="num" title={help}>
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rules.map((rule, row) => {
            const condition = <Condition info={info} rule={rule} before={before?.[row]} />;
            return (
              // biome-ignore lint/suspicious/noArrayIndexKey: one rule may be listed twice
              <tr key={row} data-picked={rule.id === picked}>
                {hasRoles && <td className="muted">{roles?.[row]}</td>}
                <td className="condition-cell">
                  {pickable ? (
                    <button type="button" className="bare" onClick={() => pick(rule.id)}>
                      {condition}
                    </button>
                  ) : (
                    condition
                  )}
                </td>
                {shown.map((column) => (
                  <td key={column.name} className="num">
                    <Value column={column} info={info} rule={rule} old={before?.[row]} />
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
