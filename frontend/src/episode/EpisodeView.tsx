import "./episode.css";
import { Dices, Pause, Play } from "lucide-react";
import { useCallback, useEffect, useState } from "react";
import { api, type Schemas } from "../api/client";
import type { Run } from "../api/runs";
import { actionName } from "../population/rules";
import { useLive } from "../population/useLive";
import { useMoment } from "../run/HistorySlider";
import { Slider } from "../run/Slider";
import {
  Answered,
  Card,
  formatCount,
  formatPrecise,
  Help,
  IconButton,
  prefersStill,
  useUrlNumber,
} from "../ui";

const LAST_FRAME_MS = 1200;
/** A task that is slow by nature would take minutes over a long episode. */
const SLOWEST_FRAME_MS = 250;

const help = (
  <Help topic="the episode">
    <p>
      XCS plays one episode with the rules of the moment named here. It always takes the action with
      the highest predicted payoff, or the first action where no rule matches. Watching changes no
      rule.
    </p>
    <p>While the run goes on, each episode takes up the latest rules. A long one skips frames.</p>
  </Help>
);

interface PlayerProps {
  run: Run;
  episode: Schemas["Episode"];
  paused: boolean;
  onPause: () => void;
  /** Without it, the episode starts again. */
  onEnd?: () => void;
}

function Player({ run, episode, paused, onPause, onEnd }: PlayerProps) {
  const { frames, ended, frame_seconds } = episode;
  const [place, setPlace] = useState(0);
  const isLast = place === frames.length - 1;
  useEffect(() => {
    if (paused) return;
    const wait = isLast ? LAST_FRAME_MS : Math.min(1000 * frame_seconds, SLOWEST_FRAME_MS);
    const goOn = () => setPlace(isLast ? 0 : place + 1);
    const timer = setTimeout((isLast && onEnd) || goOn, wait);
    return () => clearTimeout(timer);
  }, [place, isLast, paused, frame_seconds, onEnd]);

  const frame = frames[place];
  if (!frame) return null;
  const info = run.environment;
  return (
    <>
      <img src={frame.image} alt={`${info.title} after ${frame.step} steps`} />
      <Slider
        label="Step"
        hint="Drag to look at one frame"
        last={frames.length - 1}
        notch={place}
        words={`${formatCount(frame.step)} of ${formatCount(frames.at(-1)?.step ?? 0)}`}
        onChange={(notch) => {
          onPause();
          setPlace(notch);
        }}
      />
      <p className="small muted num" data-testid="episode-score">
        Reward so far {formatPrecise(frame.payoff)}
        {frame.action !== null && `, after action ${actionName(info, frame.action)}`}
        {isLast && (ended ? ". The episode ends here." : ". It is cut off here.")}
      </p>
    </>
  );
}

/** Asks for the latest rules' episode only once the one before has been shown to its end. */
function useEpisode(run: Run, seed: number) {
  const [at] = useMoment();
  const question = [run.id, at, seed].join();
  const [showing, setShowing] = useState<string>();
  const answer = useLive(
    run,
    "episode",
    { seed },
    (request) => api.GET("/api/runs/{run_id}/episode", request),
    showing !== question,
  );
  const fresh = answer.stale ? undefined : answer.data;
  useEffect(() => setShowing(fresh && question), [fresh, question]);
  const isOld = at === undefined && fresh?.problems_done !== run.problems_done;
  const moveOn = useCallback(() => setShowing(undefined), []);
  return { answer, moveOn: isOld ? moveOn : undefined };
}

export function EpisodeView({ run }: { run: Run }) {
  const [seed = 0, setSeed] = useUrlNumber("episode");
  const [paused, setPaused] = useState(prefersStill.matches);
  const { answer, moveOn } = useEpisode(run, seed);
  const aside = (
    <>
      {help}
      {answer.data && (
        <span className="small muted" data-testid="episode-moment">
          At problem {formatCount(answer.data.problems_done)}
        </span>
      )}
    </>
  );
  const actions = (
    <>
      <IconButton
        compact
        icon={paused ? Play : Pause}
        label={paused ? "Play the episode" : "Hold the episode"}
        onClick={() => setPaused(!paused)}
      />
      <IconButton compact icon={Dices} label="Another episode" onClick={() => setSeed(seed + 1)} />
    </>
  );
  return (
    <Card className="environment episode" title="Episode" aside={aside} actions={actions}>
      <Answered answer={answer} loading="Playing an episode…">
        {(episode) => (
          <Player
            key={`${episode.problems_done} ${episode.seed}`}
            run={run}
            episode={episode}
            paused={paused}
            onPause={() => setPaused(true)}
            onEnd={moveOn}
          />
        )}
      </Answered>
    </Card>
  );
}
