import { X } from "lucide-react";
import type { Schemas } from "../api/client";
import type { Run } from "../api/runs";
import { showsPicture } from "../inspector/EnvironmentView";
import { Answered, Badge, Button, Empty, IconButton, Notice, plural, useUrlState } from "../ui";
import { Condition, Symbols } from "./Condition";
import { Picture } from "./Picture";
import { type Info, usePickedRule } from "./rules";
import { useExplanation } from "./useExplanation";

interface RelativesProps {
  title: string;
  info: Info;
  relatives: Schemas["Relatives"];
  none: string;
}

function Relatives({ title, info, relatives, none }: RelativesProps) {
  const [, pick] = usePickedRule();
  const [, search] = useUrlState("q");
  return (
    <section aria-label={title}>
      <header className="row">
        <h4>{title}</h4>
        {relatives.total > 0 && (
          <Button compact variant="ghost" className="push" onClick={() => search(relatives.q)}>
            List {plural(relatives.total, "rule")}
          </Button>
        )}
      </header>
      {relatives.total === 0 && <p className="muted">{none}</p>}
      {relatives.rules.map((rule) => (
        <button key={rule.id} type="button" className="bare" onClick={() => pick(rule.id)}>
          <Condition info={info} rule={rule} />
        </button>
      ))}
    </section>
  );
}

function Details({ info, explanation }: { info: Info; explanation: Schemas["Explanation"] }) {
  const { rule, sentence, standing, matches, examples } = explanation;
  const peer = info.actions > 1 ? "rule with its action" : "rule";
  return (
    <>
      {!rule.intervals && <Condition info={info} rule={rule} />}
      <p className="rule-sentence">{sentence}</p>
      <p className="muted">{standing}</p>
      <section aria-label="Matches">
        <h4>Matches</h4>
        <p className="muted">
          {matches}
          {examples.length > 0 ? ", such as" : "."}
        </p>
        {examples.map((example) => (
          <Symbols key={example} info={info} symbols={example} />
        ))}
      </section>
      <Relatives
        title="Subsumes"
        info={info}
        relatives={explanation.subsumes}
        none={
          rule.accurate && rule.experienced
            ? `Nothing. No ${peer} is more specific.`
            : "Nothing, until it is both accurate and experienced."
        }
      />
      <Relatives
        title="Subsumed by"
        info={info}
        relatives={explanation.subsumed_by}
        none={`Nothing. No accurate, experienced ${peer} is more general.`}
      />
    </>
  );
}

const notInPopulation = (
  <Notice tone="warn">This rule is not in the population at this point of the run.</Notice>
);

export function RuleCard({ run }: { run: Run }) {
  const [, pick] = usePickedRule();
  const answer = useExplanation(run);
  const { id, data: explanation, stale } = answer;
  if (id === undefined) {
    return (
      <aside className="rule-card unpicked" aria-label="Picked rule">
        <Empty title="Pick a rule to read it">
          Each row is a rule: if the input fits its condition, then{" "}
          {run.environment.measure === "error"
            ? "it predicts the value."
            : "its action will bring the predicted payoff."}{" "}
          {run.environment.conditions === "ternary" && "A\u00a0# fits either bit."}
        </Empty>
        {!showsPicture(run) && <Picture run={run} />}
      </aside>
    );
  }
  return (
    <aside className="rule-card stack" aria-label="Picked rule">
      <header className="row">
        <h3>Picked rule</h3>
        <span className="small muted num">id {id}</span>
        {!stale && explanation?.rule.optimal && <Badge tone="good">in [O]</Badge>}
        <span className="push" />
        <IconButton compact icon={X} label="Unpick the rule" onClick={() => pick(undefined)} />
      </header>
      <Answered answer={answer} gone={notInPopulation} />
      {explanation && (
        <div className="answered" aria-busy={stale}>
          <Details info={run.environment} explanation={explanation} />
        </div>
      )}
    </aside>
  );
}
