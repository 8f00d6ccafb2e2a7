import "./regions.css";
import { api } from "../api/client";
import type { Run } from "../api/runs";
import { actionName, usePickedRule } from "../population/rules";
import { useLive } from "../population/useLive";
import { Answered, ErrorNotice, useSetUrlState, useUrlNumber } from "../ui";
import { ClassKey, useClassColors } from "./ClassKey";
import { Frame, largestFirst, percent, Rectangle } from "./Frame";

interface AxisChoiceProps {
  label: string;
  names: string[];
  value: number;
  onChange: (value: string) => void;
}

function AxisChoice({ label, names, value, onChange }: AxisChoiceProps) {
  return (
    <label className="row small">
      <span className="muted">{label}</span>
      <select value={value} onChange={({ target }) => onChange(target.value)}>
        {names.map((name, position) => (
          <option key={name} value={position}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
}

/** The rules over two inputs. With more inputs than two, these are their shadows. */
export function Regions({ run }: { run: Run }) {
  const [x] = useUrlNumber("x");
  const [y] = useUrlNumber("y");
  const setUrlState = useSetUrlState();
  const { colorOf } = useClassColors(run.environment);
  const [picked, setPicked] = usePickedRule();
  const query = { x, y, rule: picked };
  const answered = useLive(run, "regions", query, (request) =>
    api.GET("/api/runs/{run_id}/regions", request),
  );
  const { data, stale, error } = answered;
  if (!data) return <Answered answer={answered} />;

  const answer = (action: number) => actionName(run.environment, action);
  // Until one is chosen, the axes are the inputs that the rules use most.
  const axes = { x: x ?? data.x.position, y: y ?? data.y.position };
  const choose = (axis: "x" | "y") => (value: string) =>
    setUrlState({ x: String(axes.x), y: String(axes.y), [axis]: value });
  const pickedRule = data.rules.find(({ id }) => id === query.rule);
  return (
    <div className="regions" aria-busy={stale}>
      <ErrorNotice error={error} />
      <div className="row">
        {data.inputs.length > 2 && (
          <>
            <AxisChoice label="Across" names={data.inputs} value={axes.x} onChange={choose("x")} />
            <AxisChoice label="Up" names={data.inputs} value={axes.y} onChange={choose("y")} />
          </>
        )}
        <ClassKey info={run.environment} />
      </div>
      <Frame x={data.x} y={data.y} label={`Rules over ${data.x.name} and ${data.y.name}`}>
        {largestFirst(data.rules).map((rule) => (
          <Rectangle
            key={rule.id}
            rule={rule}
            color={colorOf(rule.action)}
            fillOpacity={data.shading * rule.fitness}
            strokeOpacity={0.1 + 0.9 * rule.fitness}
            onClick={() => setPicked(rule === pickedRule ? undefined : rule.id)}
          >
            <title>{`${rule.condition} → ${answer(rule.action)}`}</title>
          </Rectangle>
        ))}
        {data.examples.map(({ x: across, y: up, action }) => (
          <circle
            key={`${across} ${up} ${action}`}
            cx={percent(across)}
            cy={percent(1 - up)}
            r={2.5}
            fill={colorOf(action)}
          />
        ))}
        {pickedRule && <Rectangle className="picked" rule={pickedRule} />}
      </Frame>
    </div>
  );
}
