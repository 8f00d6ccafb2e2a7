import { Fragment } from "react";
import type { Schemas } from "../../api/client";
import { formatCount, formatPercent } from "../../ui";
import { ClassName } from "../ClassName";
import { Meter } from "./Meter";
import type { RuleList } from "./useRuleList";

type Rule = Schemas["ListedRule"];

function Condition({ terms, first }: { terms: string[]; first: boolean }) {
  if (!terms.length) return <span className="muted">{first ? "Always" : "Otherwise"}</span>;
  return terms.map((term, place) => (
    <Fragment key={term}>
      <span className="list-term">
        <span className="muted">{place ? "and" : first ? "If" : "Else if"}</span>{" "}
        <span>{term}</span>
      </span>{" "}
    </Fragment>
  ));
}

function Precision({ precision, tested }: Rule) {
  if (precision === null) return <span className="small muted">no rows to test</span>;
  return (
    <>
      {formatPercent(precision, 0)} <span className="small muted">of {formatCount(tested)}</span>
      <Meter share={precision} />
    </>
  );
}

export function ListedRules({ list }: { list: RuleList }) {
  const rows = list.rules.reduce((total, rule) => total + rule.support, 0);
  const numbered = list.rules.map((rule, place) => ({ ...rule, number: place + 1 }));
  return (
    <>
      <table className="table listed-rules" aria-label="The list's rules">
        <thead>
          <tr>
            <th scope="col" colSpan={2}>
              The first rule that fits decides
            </th>
            <th scope="col">
              <span className="truncate">{list.class_column}</span>
            </th>
            <th scope="col">Support</th>
            <th scope="col">{list.held_out ? "Held-out" : "Training"} precision</th>
          </tr>
        </thead>
        <tbody>
          {numbered.map((rule) => (
            <tr key={rule.number}>
              <td className="num muted small">{rule.terms.length > 0 && rule.number}</td>
              <th scope="row">
                <Condition terms={rule.terms} first={rule.number === 1} />
              </th>
              <td>
                <ClassName name={rule.predicted} classes={list.classes} />
              </td>
              <td className="list-figure" data-label="Support">
                {formatCount(rule.support)}{" "}
                <span className="small muted">{rule.support === 1 ? "row" : "rows"}</span>
                <Meter share={rule.support / rows} />
              </td>
              <td className="list-figure" data-label="Precision">
                <Precision {...rule} />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {list.suggested_size === 0 && list.size === 0 && (
        <p className="muted">
          {list.population_rules
            ? "No rule of the population does reliably better than that."
            : "The list fills in as the run learns."}
        </p>
      )}
    </>
  );
}
