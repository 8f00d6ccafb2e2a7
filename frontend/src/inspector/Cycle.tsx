import "./cycle.css";
import type { ReactNode } from "react";
import type { Schemas } from "../api/client";
import type { Run } from "../api/runs";
import { Condition, Symbols } from "../population/Condition";
import { formatPayoff } from "../population/columns";
import { actionName } from "../population/rules";
import { formatCount, plural } from "../ui";
import { Standing } from "../woods/Animat";
import { Board } from "../woods/Board";
import { ACTIONS, around, moved, placeOf, withSameWrite } from "../woods/geometry";
import { Marks } from "../woods/layers";
import { useSurvey } from "../woods/useSurvey";
import { Formula } from "./Formula";
import { PredictionBars } from "./PredictionBars";

type Stage = Schemas["Stage"];

/** The box of Wilson's figure in which each kind of stage takes place. */
const BOX_OF: Record<Stage["kind"], string> = {
  input: "input",
  match: "match",
  covering: "match",
  prediction: "prediction",
  set_size: "prediction",
  action: "action",
  payoff: "payoff",
  update: "update",
  addition: "population",
  waiting: "ga",
  trigger: "ga",
  selection: "ga",
  ga: "ga",
  crossover: "ga",
  mutation: "ga",
  offspring: "ga",
  subsumption: "population",
  insertion: "population",
  deletion: "population",
};

interface CycleProps {
  run: Run;
  trace: Schemas["Trace"];
  current: number;
  onPick: (stage: number) => void;
}

/** The cycle of XCS, filled in as far as the step has come. */
export function Cycle({ run, trace, current, onPick }: CycleProps) {
  const info = run.environment;
  const { data: survey } = useSurvey(run);
  const { stages } = trace;
  const step = trace.steps[trace.step];
  if (!step) return null;
  const supervised = run.spec.params?.supervised;
  const isValue = info.measure === "error";
  const reached = stages.slice(0, current + 1);
  const latest = (...kinds: Stage["kind"][]) =>
    reached.findLast(({ kind }) => kinds.includes(kind));
  const totalOf = (kind: Stage["kind"]) =>
    reached.reduce((sum, stage) => sum + (stage.kind === kind ? stage.total : 0), 0);

  const absence = (name: string) =>
    supervised && name === "payoff" ? "None: the class is known" : "Not on this step";
  const box = (name: string, title: string, content: ReactNode) => {
    const first = stages.findIndex(({ kind }) => BOX_OF[kind] === name);
    const isCurrent = BOX_OF[stages[current]?.kind ?? "input"] === name;
    const state = isCurrent ? "current" : first >= 0 && first < current ? "done" : "waiting";
    return (
      <div className="cycle-box" data-box={name} data-state={state}>
        <button type="button" className="bare" disabled={first < 0} onClick={() => onPick(first)}>
          {title}
        </button>
        <div className="cycle-content small">
          {content || (first < 0 && <span className="muted">{absence(name)}</span>)}
        </div>
      </div>
    );
  };
  const preview = (stage: Stage | undefined, caption = plural(stage?.total ?? 0, "rule")) =>
    stage && (
      <>
        <span className="muted">{caption}</span>
        {stage.rules.slice(0, survey ? 4 : 5).map((rule, row) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: both parents may be one rule
          <Condition key={row} info={info} rule={rule} before={stage.before[row]} />
        ))}
      </>
    );

  const input =
    info.conditions === "ternary" ? <Symbols info={info} symbols={trace.input} /> : trace.input;
  const board = survey && (
    <Board
      rows={around(survey.rows, placeOf(survey, step.row), 2, 5)}
      label="The map around the animat"
    >
      <Marks kind="matched" places={ACTIONS.map((side) => moved([2, 5], side))} />
      <Standing place={[2, 5]} action={latest("action") ? step.action : 0} />
    </Board>
  );
  const covered = totalOf("covering");
  const matched = totalOf("match") + covered;
  const matchSet = latest("prediction") ?? (covered ? latest("covering") : latest("match"));
  const update = latest("update");
  const breeding = latest("waiting", "trigger", "ga", "crossover", "mutation");
  const age = breeding?.working.find(({ name }) => name === "age");
  const changes = [
    [covered, "covered"],
    [totalOf("addition"), "added"],
    [totalOf("insertion"), "inserted"],
    [totalOf("subsumption") / 2, "subsumed"],
    [totalOf("deletion"), "deleted"],
  ].filter(([count]) => count);
  return (
    <figure className="cycle" aria-label="The cycle of XCS">
      {box(
        "input",
        "Input",
        <>
          {board}
          {input}
        </>,
      )}
      {box(
        "match",
        "Match set [M]",
        preview(
          matchSet,
          covered ? `${plural(matched, "rule")}, ${covered} by covering` : undefined,
        ),
      )}
      {box(
        "prediction",
        supervised ? "Vote" : "Prediction array",
        latest("prediction") &&
          (isValue ? (
            <strong className="num">{formatPayoff(trace.predictions[0] ?? 0, info)}</strong>
          ) : (
            <PredictionBars
              info={info}
              predictions={trace.predictions}
              chosen={latest("action") && step.action}
              only={survey && withSameWrite(step.action)}
            />
          )),
      )}
      {box(
        "action",
        supervised ? "Correct set [C]" : "Action set [A]",
        preview(
          latest("action"),
          isValue
            ? undefined
            : `${supervised ? "Class" : "Action"} ${actionName(info, step.action)}: ${plural(totalOf("action"), "rule")}`,
        ),
      )}
      {box(
        "payoff",
        "Payoff",
        latest("payoff") && (
          <>
            <strong className="num">{formatPayoff(step.payoff, info)}</strong>
            {trace.timed_out && <span className="muted">The problem timed out</span>}
          </>
        ),
      )}
      {box(
        "update",
        "Update",
        update && (
          <>
            <strong className="num">{plural(update.total, "rule")}</strong>
            <span className="muted">{update.title}</span>
          </>
        ),
      )}
      {box(
        "ga",
        "Genetic algorithm",
        age ? (
          <>
            <strong>{breeding?.kind === "trigger" ? "Due" : "Not due"}</strong>
            <Formula text={`age = ${age.answer}, θ_GA = ${run.spec.params?.theta_ga}`} />
          </>
        ) : breeding?.kind === "waiting" ? (
          <strong>Off</strong>
        ) : (
          preview(breeding, breeding?.kind === "ga" ? "Parents" : "Offspring")
        ),
      )}
      {box(
        "population",
        "Population [P]",
        <>
          <strong className="num">{formatCount(trace.macroclassifiers)}</strong>
          <span className="muted">rules before this problem</span>
          {changes.map((change) => change.join(" ")).join(", ")}
        </>,
      )}
    </figure>
  );
}
