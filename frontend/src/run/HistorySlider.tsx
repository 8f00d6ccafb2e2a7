import { api, unwrap } from "../api/client";
import { isActive, ofRun, type Run } from "../api/runs";
import { useAnswer } from "../api/useAnswer";
import { formatCount, useUrlNumber } from "../ui";
import { Slider } from "./Slider";

/** The earlier problem count whose population the views show, or undefined for the latest. */
export function useMoment() {
  return useUrlNumber("at");
}

export function HistorySlider({ run }: { run: Run }) {
  const [at, setMoment] = useMoment();
  const { data } = useAnswer({
    queryKey: ["history", run.id, isActive(run) || run.problems_done],
    queryFn: () => unwrap(api.GET("/api/runs/{run_id}/history", ofRun(run.id))),
    refresh: () => isActive(run) && 1000,
  });
  const earlier = data?.points.filter((point) => point < run.problems_done) ?? [];
  const index = at === undefined ? earlier.length : earlier.findLastIndex((point) => point <= at);
  const words = at === undefined ? "Latest" : `Problem ${formatCount(at)}`;
  return (
    <Slider
      label="History"
      hint="Go back to an earlier population"
      className={at === undefined ? undefined : "in-the-past"}
      last={earlier.length}
      notch={index}
      words={words}
      onChange={(notch) => setMoment(earlier[notch])}
    />
  );
}
