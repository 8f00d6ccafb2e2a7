import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { api, unwrap } from "../api/client";
import { ofRun, type Run } from "../api/runs";
import { Button, formatCompact } from "../ui";
import { Slider } from "./Slider";

type Pace = Run["pace"];

/** Problems a second. One notch further is flat out. */
const PACES = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1e3, 2e3, 5e3, 1e4, 3e4, 1e5];

export function SpeedSlider({ run }: { run: Run }) {
  // The thumb follows the hand at once, and the run's own pace once that has caught up.
  const [asked, setAsked] = useState<{ pace: Pace }>();
  if (asked && asked.pace === run.pace) setAsked(undefined);
  const change = useMutation({
    mutationFn: (pace: Pace) =>
      unwrap(api.PUT("/api/runs/{run_id}/pace", { ...ofRun(run.id), body: { pace } })),
    scope: { id: "pace" },
  });
  const ask = (pace: Pace) => {
    setAsked({ pace });
    change.mutate(pace, { onError: () => setAsked(undefined) });
  };

  const pace = asked ? asked.pace : run.pace;
  // A paused run has no rate, and the thumb should stay where it was.
  const [autoRate, setAutoRate] = useState(0);
  if (run.pace === "auto" && run.rate && run.rate !== autoRate) setAutoRate(run.rate);
  const rate = pace === "auto" ? autoRate : pace;
  const perSecond = rate ? `${formatCompact(Math.ceil(rate))}/s` : "–";
  return (
    <Slider
      label="Speed"
      hint="Problems a second"
      className="speed"
      last={PACES.length}
      notch={rate === null ? PACES.length : PACES.findLastIndex((notch) => notch <= rate)}
      words={rate === null ? "Flat out" : perSecond}
      onChange={(notch) => ask(PACES[notch] ?? null)}
    >
      <Button
        compact
        aria-pressed={pace === "auto"}
        title="Start slowly and speed up, so that the run lasts about half a minute"
        onClick={() => ask(pace === "auto" ? Math.max(1, autoRate) : "auto")}
      >
        Auto
      </Button>
    </Slider>
  );
}
