import { ArrowUpRight, Pause, Pencil, Play, X } from "lucide-react";
import { useState } from "react";
import { useNavigate } from "react-router";
import { api } from "../api/client";
import type { Run } from "../api/runs";
import { useExplanation } from "../population/useExplanation";
import { useLive } from "../population/useLive";
import { useMoment } from "../run/HistorySlider";
import {
  Button,
  Card,
  ErrorNotice,
  formatCount,
  Help,
  IconButton,
  Loading,
  toggled,
  useSetUrlState,
  useUrlNumber,
  useUrlState,
} from "../ui";
import { Animat } from "./Animat";
import { Board } from "./Board";
import { cellAt, placeOf, placesOf, type Survey } from "./geometry";
import { Marks, PolicyLayer, ValueLayer } from "./layers";
import { Senses } from "./Senses";
import { useSurvey, woodsOf } from "./useSurvey";
import { useWalker } from "./useWalker";
import { WalkLog } from "./WalkLog";

const LAYERS = [
  { name: "policy", label: "Policy", title: "The move that it rates best in each cell" },
  { name: "value", label: "Value", title: "The payoff that it expects from each cell" },
  { name: "rule", label: "Picked rule", title: "The cells that the picked rule matches" },
];

const help = (
  <Help topic="the animat">
    <p>
      The animat senses only the eight cells around it. Rocks (grey) block it, food (fruit) pays
      1,000, and the map wraps at its edges.
    </p>
    <p>
      Here it plays test problems with the run's rules as they are now: it takes the move with the
      highest predicted payoff, and guesses where it knows nothing. Watching changes no rule.
    </p>
    <p>
      Arrows show the best-rated move of each cell, in red where a shorter way exists. The deeper
      the blue, the more payoff it expects. Click a cell, or use the arrow keys and Enter, to drop
      the animat there and list the rules that match.
    </p>
  </Help>
);

function SurveyedWoods({ run, survey }: { run: Run; survey: Survey }) {
  const [at] = useMoment();
  const [names, setNames] = useUrlState("layers", "policy,value,rule");
  const [asked] = useUrlNumber("cell");
  const [paused, setPaused] = useState(false);
  const setUrlState = useSetUrlState();
  const navigate = useNavigate();
  const layers = names.split(",");
  const start = asked !== undefined && asked < survey.cells.length ? asked : undefined;
  const maxSteps = woodsOf(run)?.max_steps ?? 1;
  const info = run.environment;

  const { data: policy } = useLive(run, "policy", {}, (request) =>
    api.GET("/api/runs/{run_id}/woods/policy", request),
  );
  const { explanation, isGone } = useExplanation(run);
  const { stride, walks } = useWalker({ runId: run.id, survey, maxSteps, at, start, paused });

  const drop = (cell: number) =>
    setUrlState(
      cell < 0 || cell === start
        ? { cell: null, ...(start !== undefined && { q: null }) }
        : { cell: String(cell), q: `matches:${survey.inputs[cell]}` },
    );
  const matched = layers.includes("rule") && !isGone ? explanation?.cells : undefined;
  const offered = LAYERS.filter(({ name }) => name !== "rule" || explanation);
  const actions = (
    <>
      {offered.map(({ name, label, title }) => (
        <Button
          key={name}
          compact
          title={title}
          aria-pressed={layers.includes(name)}
          onClick={() => setNames(toggled(layers, name).join())}
        >
          {label}
        </Button>
      ))}
      <IconButton
        compact
        icon={paused ? Play : Pause}
        label={paused ? "Let the animat walk" : "Hold the animat"}
        onClick={() => setPaused(!paused)}
      />
      <IconButton
        compact
        icon={Pencil}
        label="Edit a copy of this map"
        onClick={() => navigate(`/maps?rows=${survey.rows.join("-")}`)}
      />
    </>
  );
  return (
    <Card className="environment woods" title="Animat" aside={help} actions={actions}>
      <Board
        rows={survey.rows}
        label="The map. Arrow keys and Enter drop the animat on a cell."
        onPick={(place) => drop(cellAt(survey, place))}
        moving={stride && <Animat rows={survey.rows} stride={stride} />}
      >
        {policy && !matched && layers.includes("value") && (
          <ValueLayer
            survey={survey}
            policy={policy}
            highest={info.payoff_range}
            gamma={run.spec.params?.gamma ?? 1}
          />
        )}
        {matched && <Marks kind="matched" places={placesOf(survey, matched)} />}
        {policy && layers.includes("policy") && <PolicyLayer survey={survey} policy={policy} />}
        {start !== undefined && <Marks kind="picked" places={placesOf(survey, [start])} />}
      </Board>
      <div className="woods-footer">
        <figure>
          {stride && (
            <Senses
              info={info}
              rows={survey.rows}
              place={placeOf(survey, stride.move.cell)}
              predictions={stride.move.predictions}
              action={stride.move.action}
            />
          )}
          <figcaption className="small muted">Payoff of each move</figcaption>
        </figure>
        <div className="stack">
          <p className="row small muted woods-key">
            {layers.includes("policy") && (
              <>
                <span>
                  <ArrowUpRight /> its best-rated move
                </span>
                <span>
                  <ArrowUpRight color="var(--bad)" /> not the shortest way
                </span>
              </>
            )}
            {(matched || layers.includes("value")) && (
              <span className="swatch" data-swatch="shade">
                {matched ? "the picked rule matches" : "it expects food soon"}
              </span>
            )}
          </p>
          <WalkLog stride={stride} walks={walks} maxSteps={maxSteps} />
          <div className="row small woods-score">
            <span className="muted num">
              Best move known in{" "}
              <strong>{formatCount(policy?.optimal.filter(Boolean).length)}</strong> of{" "}
              {formatCount(survey.cells.length)} cells
            </span>
            {start !== undefined && (
              <Button compact icon={X} className="push" onClick={() => drop(-1)}>
                Start anywhere
              </Button>
            )}
          </div>
        </div>
      </div>
    </Card>
  );
}

export function WoodsView({ run }: { run: Run }) {
  const { data: survey, error } = useSurvey(run);
  if (survey) return <SurveyedWoods run={run} survey={survey} />;
  return <Card title="Animat">{error ? <ErrorNotice error={error} /> : <Loading />}</Card>;
}
