import type { Schemas } from "../api/client";
import { usePickedRule } from "../population/rules";
import { Frame } from "../regions/Frame";
import { point, Sheet, scaleOver } from "./drawing";

type Piece = Schemas["Piece"];

const LANES = 12;
const LANE_GAP = 0.008;

/** Each interval takes the first lane with room, the fittest first. The rest are left out. */
function inLanes(rules: Piece[]): Map<Piece, string> {
  const lanes = Array.from({ length: LANES }, (): [number, number][] => []);
  const bars = new Map<Piece, string>();
  for (const rule of rules.toSorted((one, other) => other.fitness - one.fitness)) {
    const [from = 0, to = 1] = rule.intervals.flat();
    const lane = lanes.findIndex((taken) =>
      taken.every(([start, end]) => to + LANE_GAP < start || end + LANE_GAP < from),
    );
    if (lane < 0) continue;
    lanes[lane]?.push([from, to]);
    const up = 1 - (lane + 1) / (LANES + 1);
    bars.set(rule, `M${point(from, up)}L${point(to, up)}`);
  }
  return bars;
}

/** A function of one input, with each rule's line over its interval. */
export function Lines({ graph }: { graph: Schemas["Graph"] }) {
  const { axes, target, side, actual, predicted, rules } = graph;
  const [picked, pick] = usePickedRule();
  const [across] = axes;
  if (!across) return null;
  const up = scaleOver(target, actual);
  const curve = (values: (number | null)[]) =>
    values
      .map((value, n) => {
        const pen = values[n - 1] == null ? "M" : "L";
        return value === null ? "" : pen + point((n + 0.5) / side, up.place(value));
      })
      .join("");
  const line = ({ intervals: [places = []], ends }: Piece) =>
    `M${places.map((place, end) => point(place, up.place(ends[end] ?? 0))).join("L")}`;
  const pickedRule = rules.find(({ id }) => id === picked);
  const [from = 0, to = 0] = pickedRule?.intervals[0] ?? [];
  const span = (
    <path
      className="fit-span"
      d={`M${[point(from, 0), point(from, 1), point(to, 1), point(to, 0)].join("L")}z`}
    />
  );
  const stroke = (rule: Piece, path: string) => (
    // biome-ignore lint/a11y/noStaticElementInteractions: the table picks by the keyboard
    <path
      key={rule.id}
      className="fit-line"
      data-accurate={rule.accurate}
      d={path}
      strokeOpacity={0.2 + 0.8 * Math.sqrt(rule.fitness)}
      onClick={() => pick(rule === pickedRule ? undefined : rule.id)}
    >
      <title>{rule.sentence}</title>
    </path>
  );
  return (
    <>
      <div className="fit-lines">
        <Frame x={across} y={up} label={`The rules' lines over ${across.name}`}>
          <Sheet>
            {span}
            <path className="fit-actual" d={curve(actual)} />
            {rules.map((rule) => stroke(rule, line(rule)))}
            <path className="fit-predicted" d={curve(predicted)} pointerEvents="none" />
            {pickedRule && <path className="fit-picked" d={line(pickedRule)} />}
          </Sheet>
        </Frame>
        <Frame x={across} y={{ name: "Intervals", ticks: [] }} label="The rules' intervals">
          <Sheet>
            {span}
            {[...inLanes(rules)].map(([rule, bar]) => stroke(rule, bar))}
          </Sheet>
        </Frame>
      </div>
      <ul className="fit-key small muted">
        <li data-of="actual">The function</li>
        <li data-of="predicted">Prediction</li>
        <li data-of="accurate">Accurate rule</li>
        <li data-of="inaccurate">Other rule</li>
      </ul>
    </>
  );
}
