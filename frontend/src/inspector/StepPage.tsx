import "./inspector.css";
import "./step.css";
import { ArrowLeft, ChevronLeft, ChevronRight, FastForward } from "lucide-react";
import { useEffect } from "react";
import { useLocation } from "react-router";
import { isRefusal } from "../api/client";
import type { Run } from "../api/runs";
import { hasGa, useIdle } from "../form/draft";
import { missingRun, WithRun } from "../run/WithRun";
import { Answered, Button, Card, LinkButton, Menu, MenuItem, Page } from "../ui";
import { Cycle } from "./Cycle";
import { StageCard } from "./StageCard";
import { Timeline } from "./Timeline";
import { type Sought, URL_KEYS, useTrace } from "./useTrace";

const SOUGHT: [Sought, string][] = [
  ["covering", "Next covering"],
  ["subsumption", "Next subsumption"],
  ["deletion", "Next deletion"],
];

/** The left and right keys work anywhere on the page, as they do for slides. */
function useArrowKeys(move: (by: 1 | -1) => void) {
  useEffect(() => {
    const onKeyDown = ({ key, target, altKey, metaKey }: KeyboardEvent) => {
      // A table that has the focus itself scrolls sideways with these keys.
      const isTaken =
        altKey || metaKey || (target as Element).matches("input, .rule-list, .menu *");
      if (!isTaken && (key === "ArrowRight" || key === "ArrowLeft")) {
        move(key === "ArrowRight" ? 1 : -1);
      }
    };
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  });
}

/** The run page's own part of the URL, such as its moment and its search. */
function useRunPageQuery() {
  const query = new URLSearchParams(useLocation().search);
  for (const key of URL_KEYS) query.delete(key);
  return query;
}

function Inspector({ run }: { run: Run }) {
  const { answer, stage: current, rule, pickRule, goTo, move, skipTo } = useTrace(run.id);
  useArrowKeys(move);
  const idle = useIdle(run.spec);
  const breeds = hasGa(idle);
  const subsumes = !idle.includes("params.theta_sub");
  const possible = SOUGHT.filter(([sought]) => subsumes || sought !== "subsumption");
  const query = useRunPageQuery();
  const back = (
    <LinkButton icon={ArrowLeft} to={{ pathname: `/runs/${run.id}`, search: String(query) }}>
      Back to the run
    </LinkButton>
  );
  const lead = `${run.name}. The real learner plays each problem on a copy, so the run is not changed.`;
  const { data: trace, error } = answer;
  const stage = trace?.stages[current];
  const pickStage = (next: number) => goTo({ step: trace?.step, stage: next });
  query.delete("at");
  if (answer.gone) return missingRun;
  return (
    <Page wide title="Step inspector" lead={lead} actions={back}>
      <Answered answer={answer} />
      {isRefusal(error) && (
        <p>
          <LinkButton to={{ search: String(query) }}>Go to the run's next problem</LinkButton>
        </p>
      )}
      {trace && stage && (
        <div className="answered" aria-busy={answer.stale}>
          <Card>
            <div className="stack">
              <div className="row step-controls">
                <Button icon={ChevronLeft} onClick={() => move(-1)}>
                  Back
                </Button>
                <Button variant="primary" icon={ChevronRight} onClick={() => move(1)}>
                  Next
                </Button>
                {breeds && (
                  <Button icon={FastForward} onClick={() => skipTo("ga")}>
                    Next GA event
                  </Button>
                )}
                <Menu iconOnly label="Skip to something else">
                  <MenuItem onClick={() => goTo({ problem: trace.problem + 1 })}>
                    Next problem
                  </MenuItem>
                  {possible.map(([sought, label]) => (
                    <MenuItem key={sought} onClick={() => skipTo(sought)}>
                      {label}
                    </MenuItem>
                  ))}
                </Menu>
                <form
                  key={trace.problem}
                  action={(form) => goTo({ problem: Number(form.get("problem")) })}
                >
                  <label className="row">
                    Problem
                    <input
                      required
                      type="number"
                      name="problem"
                      min={1}
                      defaultValue={trace.problem}
                    />
                  </label>
                </form>
                <Timeline info={run.environment} trace={trace} onPick={(step) => goTo({ step })} />
                {breeds && <span className="small muted timeline-key">the GA ran</span>}
              </div>
              <Cycle run={run} trace={trace} current={current} onPick={pickStage} />
            </div>
          </Card>
          <div className="stage">
            <nav aria-label="Stages of this step">
              {trace.stages.map(({ title }, index) => (
                <button
                  // biome-ignore lint/suspicious/noArrayIndexKey: a title may come twice in a step
                  key={index}
                  type="button"
                  aria-current={index === current && "step"}
                  onClick={() => pickStage(index)}
                >
                  {title}
                </button>
              ))}
            </nav>
            <StageCard
              info={run.environment}
              stage={stage}
              input={trace.input}
              picked={rule}
              onPick={pickRule}
              onMove={move}
            />
          </div>
        </div>
      )}
    </Page>
  );
}

export default function StepPage() {
  return <WithRun>{(run) => <Inspector run={run} />}</WithRun>;
}
