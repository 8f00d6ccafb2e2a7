import { ChevronLeft, ChevronRight } from "lucide-react";
import { useEffect, useRef } from "react";
import type { Schemas } from "../api/client";
import { Condition } from "../population/Condition";
import { RuleList } from "../population/RuleList";
import type { Info } from "../population/rules";
import { Card, formatCount, IconButton } from "../ui";
import { Working } from "./Working";

type Stage = Schemas["Stage"];

const ESTIMATES = "predicts,error,fitness,numerosity,experience,set_size,extras";
const STAMPS = "action,numerosity,time_stamp";

/** The columns that a stage reads or changes, where those are not the usual ones. */
const COLUMNS_OF: Partial<Record<Stage["kind"], string>> = {
  set_size: "action,numerosity,experience,set_size",
  update: ESTIMATES,
  addition: `action,${ESTIMATES}`,
  waiting: STAMPS,
  trigger: STAMPS,
  selection: "action,fitness,numerosity",
  crossover: "action,extras",
  mutation: "action,extras",
  offspring: ESTIMATES,
  deletion: "action,fitness,numerosity,experience,set_size",
};

/** A supervised update is of rules for several classes, so it has to say which is whose. */
function columnsOf({ kind, rules }: Stage) {
  const isMixed = kind === "update" && rules.some(({ action }) => action !== rules[0]?.action);
  return isMixed ? `action,${ESTIMATES}` : COLUMNS_OF[kind];
}

interface StageCardProps {
  info: Info;
  stage: Stage;
  input: string;
  picked: number | undefined;
  onPick: (id: number) => void;
  onMove: (by: 1 | -1) => void;
}

/** Scrolls the stage's table to the worked row, and leaves the page where it is. */
function useWorkedRowInSight(stage: Stage) {
  const body = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const list = body.current?.querySelector(".rule-list");
    const row = list?.querySelectorAll<HTMLElement>("tbody tr")[stage.worked ?? 0];
    if (!list || !row) return;
    const latest = row.offsetTop - (list.querySelector("thead")?.offsetHeight ?? 0);
    const earliest = row.offsetTop + row.offsetHeight - list.clientHeight;
    list.scrollTop = Math.min(latest, Math.max(earliest, list.scrollTop));
  }, [stage]);
  return body;
}

/** One stage: what happens, to which rules, and the arithmetic for one of them. */
export function StageCard({ info, stage, input, picked, onPick, onMove }: StageCardProps) {
  const { rules, total, working } = stage;
  const worked = stage.worked === null ? undefined : rules[stage.worked];
  const body = useWorkedRowInSight(stage);
  const arrows = (
    <>
      <IconButton icon={ChevronLeft} label="Earlier stage" onClick={() => onMove(-1)} />
      <IconButton icon={ChevronRight} label="Later stage" onClick={() => onMove(1)} />
    </>
  );
  return (
    <Card title={stage.title} actions={arrows}>
      <div ref={body} className="stack">
        <p className="stage-text" aria-live="polite">
          {stage.text}
        </p>
        {stage.kind === "input" && <p className="mono stage-input">{input}</p>}
        {rules.length > 0 && (
          <RuleList
            label="Rules of this stage"
            info={info}
            columns={columnsOf(stage)}
            picking={[worked?.id ?? picked, onPick]}
            pickable
            {...stage}
          />
        )}
        {rules.length < total && (
          <p className="small muted">
            These are the most numerous {rules.length} of {formatCount(total)}.
          </p>
        )}
        {worked && (
          <div className="row worked-for">
            <h3>Worked for</h3>
            <Condition info={info} rule={worked} />
            {total > 1 && <span className="small muted">Click a row to follow another rule.</span>}
          </div>
        )}
        {working.length > 0 && <Working lines={working} />}
      </div>
    </Card>
  );
}
