import { Pause, Play, Plus, Square, StepForward } from "lucide-react";
import { useState } from "react";
import { api } from "../api/client";
import { isActive, ofRun, type Run, useRunChange } from "../api/runs";
import { useCanControl } from "../api/server";
import { Button, formatCount, formatDuration, ignoreRepeatedClicks, Progress } from "../ui";
import { ExtendDialog } from "./ExtendDialog";
import { HistorySlider } from "./HistorySlider";
import { SpeedSlider } from "./SpeedSlider";

function Transport({ run }: { run: Run }) {
  const change = useRunChange();
  const [extending, setExtending] = useState(false);
  const send = (action: "pause" | "resume" | "stop" | "step") => () => {
    if (action !== "step") ignoreRepeatedClicks();
    change.mutate(api.POST(`/api/runs/{run_id}/${action}`, ofRun(run.id)));
  };

  if (run.status === "finished" || run.status === "stopped") {
    // The seeds of an experiment must stay equally long.
    if (run.group_id) return null;
    return (
      <>
        <Button icon={Plus} onClick={() => setExtending(true)}>
          Run longer
        </Button>
        {extending && <ExtendDialog run={run} onClose={() => setExtending(false)} />}
      </>
    );
  }
  if (run.status === "failed") {
    return (
      <Button variant="primary" icon={Play} onClick={send("resume")}>
        Try again
      </Button>
    );
  }
  const active = isActive(run);
  return (
    <>
      <div className="row">
        <Button
          variant="primary"
          className="play"
          icon={active ? Pause : Play}
          onClick={send(active ? "pause" : "resume")}
        >
          {active ? "Pause" : "Resume"}
        </Button>
        <Button
          icon={StepForward}
          disabled={active}
          onClick={send("step")}
          title="Learn from one more problem"
        >
          Step
        </Button>
        <Button
          icon={Square}
          onClick={send("stop")}
          title="End the run here. It can be run longer later"
        >
          Stop
        </Button>
      </div>
      <SpeedSlider run={run} />
    </>
  );
}

function outlook(run: Run): string | undefined {
  if (run.status === "running" && run.seconds_left !== null)
    return `${formatDuration(run.seconds_left)} left`;
  if (run.solved_at !== null) return `solved at ${formatCount(run.solved_at)}`;
}

export function Controls({ run }: { run: Run }) {
  const canControl = useCanControl();
  const note = outlook(run);
  return (
    <section className="card controls" aria-label="Controls">
      <div className="controls-row">
        {canControl && <Transport run={run} />}
        <HistorySlider run={run} />
        <p className="controls-count num muted">
          <strong data-testid="problems-done">{formatCount(run.problems_done)}</strong> of{" "}
          {formatCount(run.problems)} problems{note && ` · ${note}`}
        </p>
      </div>
      <Progress value={run.problems_done} max={run.problems} label="Progress" />
    </section>
  );
}
