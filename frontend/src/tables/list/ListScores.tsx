import { formatPercent, Notice, plural } from "../../ui";
import type { RuleList } from "./useRuleList";

export function ListScores({ list }: { list: RuleList }) {
  const rivals = [
    { name: `This list of ${plural(list.size, "rule")}`, ...list.score },
    {
      name: `The population of ${plural(list.population_rules, "rule")}`,
      ...list.population_score,
    },
    { name: "Always the commonest class", ...list.commonest_class_score },
  ];
  const tested = list.rules.reduce((rows, rule) => rows + rule.tested, 0);
  const even = list.weighs_classes_evenly;
  return (
    <>
      <dl className="list-scores">
        {rivals.map(({ name, accuracy, balanced_accuracy }) => (
          <div key={name}>
            <dt className="small muted">{name}</dt>
            <dd className="num">
              <strong>{formatPercent(even ? balanced_accuracy : accuracy)}</strong>{" "}
              <span className="small muted">
                {formatPercent(even ? accuracy : balanced_accuracy)} {even ? "plain" : "balanced"}
              </span>
            </dd>
          </div>
        ))}
      </dl>
      <p className="small muted">
        {even ? "Balanced accuracy" : "Accuracy"} on{" "}
        {plural(tested, list.held_out ? "held-out row" : "training row")}. Balanced accuracy counts
        each class equally, however few rows it has.
      </p>
      {even && (
        <Notice>
          Classes are weighed evenly. Rules name a rare class wherever it is unusually likely, which
          finds more of its rows at the cost of false alarms.
        </Notice>
      )}
    </>
  );
}
