import "./regions.css";
import type { SVGProps } from "react";
import { api, type Schemas } from "../api/client";
import type { Run } from "../api/runs";
import { actionName, usePickedRule } from "../population/rules";
import { useLive } from "../population/useLive";
import { Answered, ErrorNotice, useSetUrlState, useUrlNumber } from "../ui";
import { ClassKey, useClassColors } from "./ClassKey";

const percent = (share: number) => `${100 * share}%`;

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

function Rectangle({
  rule: { left, right, bottom, top },
  ...rest
}: { rule: Schemas["Region"] } & SVGProps<SVGRectElement>) {
  const [width, height] = [percent(right - left), percent(top - bottom)];
  return <rect x={percent(left)} y={percent(1 - top)} width={width} height={height} {...rest} />;
}

function Ticks({ axis, side }: { axis: Schemas["Axis"]; side: "left" | "bottom" }) {
  return (
    <div className="region-ticks num" data-side={side} aria-hidden>
      {axis.ticks
        .filter((_, index, all) => all.length <= 10 || index % 2 === 0)
        .map(({ at, label }) => (
          <span key={at} style={side === "left" ? { bottom: percent(at) } : { left: percent(at) }}>
            {label}
          </span>
        ))}
    </div>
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
  const area = ({ left, right, bottom, top }: Schemas["Region"]) => (right - left) * (top - bottom);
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
      <div className="region-plot">
        <span className="region-axis up">{data.y.name}</span>
        <Ticks axis={data.y} side="left" />
        <svg role="img" aria-label={`Rules over ${data.x.name} and ${data.y.name}`}>
          {data.x.ticks.map(({ at }) => (
            <line key={at} x1={percent(at)} x2={percent(at)} y2="100%" />
          ))}
          {data.y.ticks.map(({ at }) => (
            <line key={at} y1={percent(1 - at)} y2={percent(1 - at)} x2="100%" />
          ))}
          {/* The smallest go on top, where a click can reach them. */}
          {data.rules
            .toSorted((one, other) => area(other) - area(one))
            .map((rule) => (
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
        </svg>
        <Ticks axis={data.x} side="bottom" />
        <span className="region-axis across">{data.x.name}</span>
      </div>
    </div>
  );
}
