import { Pause, Pencil, Play, SkipForward, X } from "lucide-react";
import { useState } from "react";
import { useNavigate } from "react-router";
import type { Schemas } from "../api/client";
import type { Run } from "../api/runs";
import { useExplanation } from "../population/useExplanation";
import {
  Answered,
  Button,
  Card,
  formatCount,
  IconButton,
  plural,
  toggled,
  useUrlState,
} from "../ui";
import { Animat } from "./Animat";
import { Board } from "./Board";
import { cellAt, placeOf, placesOf, type Survey } from "./geometry";
import { Marks, PolicyLayer, ValueLayer } from "./layers";
import { help, Key } from "./legends";
import { Remembered } from "./Remembered";
import { Senses } from "./Senses";
import { useAnimat } from "./useAnimat";
import { useDroppedCell } from "./useDroppedCell";
import { useSurvey, woodsOf } from "./useSurvey";
import { WalkLog } from "./WalkLog";

const LAYERS = [
  { name: "policy", label: "Policy", title: "The move that it rates best in each cell" },
  { name: "value", label: "Value", title: "The payoff that it expects from each cell" },
  { name: "rule", label: "Picked rule", title: "The cells that the picked rule matches" },
];

interface MomentProps {
  run: Run;
  problemsDone?: number;
  skipOpening?: () => void;
}

/** Names the moment that the card shows. */
function Moment({ run, problemsDone, skipOpening }: MomentProps) {
  if (problemsDone === undefined) return <div className="woods-moment" />;
  const isReplay = skipOpening !== undefined && problemsDone < run.problems_done;
  return (
    <div className="woods-moment small muted" data-replay={isReplay}>
      <span className="truncate num">
        {isReplay && "Replay: "}
        {problemsDone === 0 ? "at the start" : `after ${plural(problemsDone, "problem")}`}
      </span>
      {isReplay && (
        <IconButton compact icon={SkipForward} label="Skip the replay" onClick={skipOpening} />
      )}
    </div>
  );
}

/** The cells in which every move that the animat makes is right. */
function countMastered({ optimal, later }: Schemas["Policy"]): number {
  const spoilt = new Set(later.filter((move) => !move.optimal).map((move) => move.cell));
  return optimal.filter((isRight, cell) => isRight && !spoilt.has(cell)).length;
}

function SurveyedWoods({ run, survey }: { run: Run; survey: Survey }) {
  const [names, setNames] = useUrlState("layers", "policy,value,rule");
  const [start, drop] = useDroppedCell(survey);
  const [paused, setPaused] = useState(false);
  const navigate = useNavigate();
  const layers = names.split(",");
  const info = run.environment;
  const { memory, memory_size: memorySize } = woodsOf(run) ?? {};

  const animat = useAnimat(run, survey, start, paused);
  const { stride, error } = animat;
  const { data: policy, stale } = animat.policy;
  const isLeftBehind = paused && stride && stride.problemsDone !== policy?.problems_done;
  const rule = useExplanation(run);
  const isMatchKnown = animat.isCurrent && !rule.stale && !rule.gone;
  const matched = layers.includes("rule") && isMatchKnown ? rule.data?.cells : undefined;
  const offered = LAYERS.filter(({ name }) => name !== "rule" || rule.data);
  const aside = (
    <>
      {help}
      <Moment run={run} problemsDone={policy?.problems_done} skipOpening={animat.skipOpening} />
    </>
  );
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
    <Card className="environment woods" title="Animat" aside={aside} actions={actions}>
      <Board
        rows={survey.rows}
        label="The map. Arrow keys and Enter drop the animat on a cell."
        onPick={(place) => drop(cellAt(survey, place))}
        moving={stride && <Animat rows={survey.rows} stride={stride} />}
      >
        <g aria-busy={stale}>
          {policy && layers.includes("value") && (
            <ValueLayer
              survey={survey}
              policy={policy}
              highest={info.payoff_range}
              gamma={run.spec.params?.gamma ?? 1}
            />
          )}
          {policy && layers.includes("policy") && <PolicyLayer survey={survey} policy={policy} />}
        </g>
        {matched && <Marks kind="matched" places={placesOf(survey, matched)} />}
        {start !== undefined && <Marks kind="picked" places={placesOf(survey, [start])} />}
      </Board>
      {memorySize && (
        <Remembered
          survey={survey}
          depth={memory === "views" ? memorySize : 0}
          move={stride?.move}
        />
      )}
      <div className="woods-footer">
        <figure>
          {stride && (
            <Senses
              rows={survey.rows}
              place={placeOf(survey, stride.move.cell)}
              predictions={stride.move.predictions}
              action={stride.move.action}
            />
          )}
          <figcaption className="small muted">
            {isLeftBehind
              ? `At problem ${formatCount(stride.problemsDone)}`
              : "Payoff of each move"}
          </figcaption>
        </figure>
        <div className="stack">
          <Key
            layers={layers.filter((name) => name !== "rule" || matched)}
            hasMemory={!!memorySize}
          />
          <Answered answer={{ ...animat.policy, error }} loading="Waiting for the rules…">
            {(known) => (
              <>
                <WalkLog stride={stride} walks={animat.walks} maxSteps={animat.maxSteps} />
                <div className="row small woods-score">
                  <span className="muted num">
                    Best move known in <strong>{formatCount(countMastered(known))}</strong> of{" "}
                    {formatCount(survey.cells.length)} cells
                  </span>
                  {start !== undefined && (
                    <Button compact icon={X} className="push" onClick={() => drop(-1)}>
                      Start anywhere
                    </Button>
                  )}
                </div>
              </>
            )}
          </Answered>
        </div>
      </div>
    </Card>
  );
}

export function WoodsView({ run }: { run: Run }) {
  const survey = useSurvey(run);
  if (survey.data) return <SurveyedWoods key={run.id} run={run} survey={survey.data} />;
  return (
    <Card title="Animat">
      <Answered answer={survey} />
    </Card>
  );
}
