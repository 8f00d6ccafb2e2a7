import { Pause, Play, Square } from "lucide-react";
import { useState } from "react";
import { api } from "../api/client";
import { isActive } from "../api/runs";
import { useCanControl } from "../api/server";
import { Badge, Button, ConfirmDialog, Progress, StatusBadge } from "../ui";
import { type ExperimentSummary, ofExperiment, useExperimentChange } from "./api";

export function ExperimentStatus({ experiment }: { experiment: ExperimentSummary }) {
  const { failed = 0 } = experiment.counts;
  return (
    <>
      <StatusBadge status={experiment.status} />{" "}
      {failed > 0 && experiment.status !== "failed" && <Badge tone="bad">{failed} failed</Badge>}
    </>
  );
}

/** Once full it is hidden but keeps its room, so that nothing below it jumps. */
export function ExperimentProgress({ value, max }: { value: number; max: number }) {
  return (
    <div style={{ visibility: value < max ? "visible" : "hidden", marginBlock: -10 }}>
      <Progress value={value} max={max} label="Progress of the experiment" />
    </div>
  );
}

/** Pauses, resumes and stops all of an experiment's runs as one. */
export function Controls({ experiment }: { experiment: ExperimentSummary }) {
  const change = useExperimentChange();
  const active = isActive(experiment);
  const [confirming, setConfirming] = useState(false);
  const underWay = active || experiment.status === "paused";
  const canGoOn = experiment.counts.finished !== experiment.runs;
  if (!useCanControl() || !canGoOn) return null;
  const goOn = underWay || experiment.status === "stopped" ? "Resume" : "Try the failed runs again";
  const send = (action: "pause" | "resume" | "stop") =>
    change.mutate(
      api.POST(`/api/experiments/{experiment_id}/${action}`, ofExperiment(experiment.id)),
    );
  return (
    <>
      <Button
        variant="primary"
        icon={active ? Pause : Play}
        onClick={() => send(active ? "pause" : "resume")}
      >
        {active ? "Pause" : goOn}
      </Button>
      {underWay && (
        <Button icon={Square} onClick={() => setConfirming(true)}>
          Stop
        </Button>
      )}
      {confirming && (
        <ConfirmDialog
          title="Stop this experiment?"
          action="Stop the runs"
          onConfirm={() => send("stop")}
          onClose={() => setConfirming(false)}
        >
          <p>
            Its unfinished runs end where they are. Resume, on the experiment’s page, goes on from
            there.
          </p>
        </ConfirmDialog>
      )}
    </>
  );
}
