import "./inspector.css";
import "./step.css";
import { ArrowLeft, ChevronLeft, ChevronRight, FastForward } from "lucide-react";
import { useEffect } from "react";
import { useParams } from "react-router";
import type { Run } from "../api/runs";
import { RuleList } from "../population/RuleList";
import { useStoredRun } from "../run/useLiveRun";
import {
  Button,
  Card,
  ErrorNotice,
  formatCount,
  LinkButton,
  Loading,
  Menu,
  MenuItem,
  Page,
} from "../ui";
import { Cycle } from "./Cycle";
import { Timeline } from "./Timeline";
import { type Sought, useTrace } from "./useTrace";

const SOUGHT: [Sought, string][] = [
  ["covering", "Next covering"],
  ["subsumption", "Next subsumption"],
  ["deletion", "Next deletion"],
];

/** The left and right keys work anywhere on the page, as they do for slides. */
function useArrowKeys(move: (by: 1 | -1) => void) {
  useEffect(() => {
    const onKeyDown = ({ key, target, altKey, metaKey }: KeyboardEvent) => {
      const isTaken = altKey || metaKey || (target as Element).closest("input, .rule-list, .menu");
      if (!isTaken && (key === "ArrowRight" || key === "ArrowLeft")) {
        move(key === "ArrowRight" ? 1 : -1);
      }
    };
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  });
}

function Inspector({ run }: { run: Run }) {
  const { trace, error, stage: current, goTo, move, skipTo } = useTrace(run.id);
  useArrowKeys(move);
  const stage = trace?.stages[current];
  const back = (
    <LinkButton icon={ArrowLeft} to={`/runs/${run.id}`}>
      Back to the run
    </LinkButton>
  );
  const lead = `${run.name}. The real learner plays each problem on a copy, so the run is not changed.`;
  const pickStage = (next: number) => goTo({ step: trace?.step, stage: next });
  return (
    <Page wide title="Step inspector" lead={lead} actions={back}>
      <ErrorNotice error={error} />
      {!trace && error && (
        <p>
          <LinkButton to={`/runs/${run.id}/step`}>Go to the run's next problem</LinkButton>
        </p>
      )}
      {!trace && !error && <Loading />}
      {trace && stage && (
        <>
          <Card>
            <div className="stack">
              <div className="row step-controls">
                <Button icon={ChevronLeft} onClick={() => move(-1)}>
                  Back
                </Button>
                <Button variant="primary" icon={ChevronRight} onClick={() => move(1)}>
                  Next
                </Button>
                <Button icon={FastForward} onClick={() => skipTo("ga")}>
                  Next GA event
                </Button>
                <Menu iconOnly label="Skip to something else">
                  <MenuItem onClick={() => goTo({ problem: trace.problem + 1 })}>
                    Next problem
                  </MenuItem>
                  {SOUGHT.map(([sought, label]) => (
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
                <span className="small muted timeline-key">the GA ran</span>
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
            <Card title={stage.title}>
              <div className="stack">
                <p className="stage-text" aria-live="polite">
                  {stage.text}
                </p>
                {stage.kind === "input" && <p className="mono stage-input">{trace.input}</p>}
                {stage.rules.length > 0 && (
                  <RuleList label="Rules of this stage" info={run.environment} {...stage} />
                )}
                {stage.rules.length < stage.total && (
                  <p className="small muted">
                    These are the most numerous {stage.rules.length} of {formatCount(stage.total)}.
                  </p>
                )}
              </div>
            </Card>
          </div>
        </>
      )}
    </Page>
  );
}

export default function StepPage() {
  const { data: run, error } = useStoredRun(useParams().id ?? "");
  if (run) return <Inspector run={run} />;
  return error ? <ErrorNotice error={error} /> : <Loading />;
}
