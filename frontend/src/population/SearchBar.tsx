import { useId } from "react";
import { useLegend } from "../run/WithRun";
import { Button, Help, toggled } from "../ui";
import { actionName, type Info } from "./rules";
import { useTypedUrlState } from "./useTypedUrlState";

const FILTERS = [
  { term: "is:accurate", label: "Accurate", title: "Error under ε₀" },
  {
    term: "is:experienced",
    label: "Experienced",
    title: "Updated often enough to subsume other rules",
  },
  { term: "is:optimal", label: "In [O]", title: "One of the task's ideal rules" },
];

function syntax(info: Info, kinds: string[], slope?: string): [string, string][] {
  const action = actionName(info, 1).replaceAll(" ", "_");
  const input = info.input_groups[0]?.name.replaceAll(" ", "_") ?? "x0";
  const conditions: [string, string][] =
    info.conditions === "ternary"
      ? [
          ["01#*1", "Conditions that begin like this. # is itself, * is any symbol."],
          ["matches:010011", "Rules that match a whole input."],
          ["general:01#1", "More general than a condition. The rest of it is #."],
          ["specific:01#1", "More specific than a condition."],
        ]
      : [
          [input, "Conditions that hold this word."],
          [
            `${input}<0.5`,
            "Rules that take only such values of an input. Write a value as rules show it, and a category after = or !=.",
          ],
          ["matches:0.2,0.7", "Rules that match a value for each input. Write _ for a space."],
          ["general:@12", "More general than rule 12. Also specific:@12."],
        ];
  if (kinds.length > 0)
    conditions.push([`kind=${kinds.at(-1)}`, `Or ${kinds.slice(0, -1).join(", ")}.`]);
  if (slope) conditions.push([`${slope}>0`, "Formulas that rise with an input. Also intercept."]);
  if (info.actions > 1) conditions.push([`action=${action}`, "Rules with this action."]);
  return [
    ...conditions,
    ["numerosity>=5", "Any column, with = != < <= > or >=."],
    ["subsumes:@12", "Rules that subsume rule 12. Also subsumed_by:@12."],
    ["-is:accurate", "A minus turns any term round."],
  ];
}

interface SearchBarProps {
  info: Info;
  knowsOptimum: boolean;
  error?: string;
}

export function SearchBar({ info, knowsOptimum, error }: SearchBarProps) {
  const [text, setTyped] = useTypedUrlState("q");
  const legend = useLegend();
  const kinds = Object.keys(legend.kinds);
  const slope = Object.keys(legend.rule_columns).find((name) => name.startsWith("slope_"));
  const errorId = useId();
  const terms = text.split(/\s+/).filter(Boolean);
  return (
    <div className="search-bar row">
      <div className="search-box">
        <input
          type="search"
          className="mono"
          aria-label="Search the rules"
          aria-invalid={error ? true : undefined}
          aria-describedby={error ? errorId : undefined}
          placeholder={`Search: ${slope ? `${slope}>0` : "prediction>500"} numerosity>=5`}
          spellCheck={false}
          autoCapitalize="off"
          value={text}
          onChange={({ target }) => setTyped(target.value)}
        />
        <Help topic="searching">
          <p>Terms are separated by spaces, and all must hold.</p>
          <dl className="search-help">
            {syntax(info, kinds, slope).map(([example, meaning]) => (
              <div key={example}>
                <dt className="mono">{example}</dt>
                <dd className="muted">{meaning}</dd>
              </div>
            ))}
          </dl>
        </Help>
        {error && (
          <p id={errorId} className="search-error notice" data-tone="bad" role="alert">
            {error}
          </p>
        )}
      </div>
      {FILTERS.filter(({ term }) => knowsOptimum || term !== "is:optimal").map((filter) => (
        <Button
          key={filter.term}
          compact
          title={filter.title}
          aria-pressed={terms.includes(filter.term)}
          onClick={() => setTyped(toggled(terms, filter.term).join(" "))}
        >
          {filter.label}
        </Button>
      ))}
    </div>
  );
}
