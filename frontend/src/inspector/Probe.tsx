import { Dices, ListFilter } from "lucide-react";
import { type KeyboardEvent, useState } from "react";
import { api, type Schemas } from "../api/client";
import type { Run } from "../api/runs";
import { RuleList } from "../population/RuleList";
import { actionName, groupsOf, type Info } from "../population/rules";
import { useLive } from "../population/useLive";
import { Answered, Badge, Button, IconButton, plural, useUrlState } from "../ui";
import { PredictionBars } from "./PredictionBars";

function randomBits(length: number) {
  return Array.from({ length }, () => (Math.random() < 0.5 ? "0" : "1")).join("");
}

interface BitsProps {
  info: Info;
  bits: string;
  onChange: (bits: string) => void;
}

/** One stop for the Tab key however many bits there are. The arrow keys move between them. */
function Bits({ info, bits, onChange }: BitsProps) {
  const [focused, setFocused] = useState(0);
  const onKeyDown = ({ key, currentTarget }: KeyboardEvent) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (step) currentTarget.querySelectorAll("button")[focused + step]?.focus();
  };
  const flip = (place: number) =>
    onChange(`${bits.slice(0, place)}${bits[place] === "1" ? 0 : 1}${bits.slice(place + 1)}`);
  return (
    <div className="bits" role="toolbar" aria-label="Input bits" onKeyDown={onKeyDown}>
      {groupsOf(info).map(({ name, start, length }) => (
        <div key={start}>
          <span className="small muted">{name}</span>
          <div className="bit-row">
            {Array.from({ length }, (_, offset) => start + offset).map((place) => (
              <button
                key={place}
                type="button"
                className="mono"
                aria-label={`${name} bit ${place - start}`}
                title={`${name} bit ${place - start}`}
                aria-pressed={bits[place] === "1"}
                tabIndex={place === focused ? 0 : -1}
                onFocus={() => setFocused(place)}
                onClick={() => flip(place)}
              >
                {bits[place]}
              </button>
            ))}
          </div>
        </div>
      ))}
    </div>
  );
}

interface ReplyProps {
  info: Info;
  probe: Schemas["Probe"];
  listsRules: boolean;
}

function Reply({ info, probe, listsRules }: ReplyProps) {
  const [, search] = useUrlState("q");
  const isRight = probe.action === probe.answer;
  return (
    <>
      <div className="probe-answer">
        <div>
          <p className="row" data-testid="answer">
            <strong>
              {probe.action === null
                ? "No answer"
                : `XCS answers ${actionName(info, probe.action)}`}
            </strong>
            {probe.action !== null && (
              <Badge tone={isRight ? "good" : "bad"}>{isRight ? "right" : "wrong"}</Badge>
            )}
          </p>
          <Button
            compact
            variant="ghost"
            icon={ListFilter}
            title="List them in the population table"
            onClick={() => search(`matches:${probe.input}`)}
          >
            Match set: {plural(probe.total, "rule")}
          </Button>
        </div>
        <PredictionBars info={info} predictions={probe.predictions} chosen={probe.action} />
      </div>
      {listsRules && (
        <RuleList
          pickable
          label="The match set's fittest rules"
          info={info}
          rules={probe.rules}
          columns="action,prediction,fitness"
        />
      )}
    </>
  );
}

/** Flip the bits of an input, and see the population's answer and the rules behind it. */
export function Probe({ run, listsRules }: { run: Run; listsRules: boolean }) {
  const info = run.environment;
  const [text, setBits] = useUrlState("input");
  const fits = /^[01]+$/.test(text) && text.length === info.input_length;
  const bits = fits ? text : "".padEnd(info.input_length, "01101");
  const answer = useLive(run, "probe", { input: bits }, (request) =>
    api.GET("/api/runs/{run_id}/probe", request),
  );
  return (
    <>
      <div className="probe-input">
        <Bits info={info} bits={bits} onChange={setBits} />
        <IconButton
          icon={Dices}
          label="Draw a random input"
          onClick={() => setBits(randomBits(info.input_length))}
        />
      </div>
      <Answered answer={answer} loading="Asking the population…">
        {(probe) => <Reply info={info} probe={probe} listsRules={listsRules} />}
      </Answered>
    </>
  );
}
