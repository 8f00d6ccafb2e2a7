import { type ReactNode, useMemo } from "react";
import type { Schemas } from "../api/client";
import { usePickedRule } from "../population/rules";
import { Frame, largestFirst, Rectangle } from "../regions/Frame";
import { formatNumber } from "../ui";
import { ERRORS, gradient, picture, type Ramp, rgb, shade, VALUES } from "./ramps";

type Graph = Schemas["Graph"];

/** The error's colours end at this share of the function's range, and so stay still. */
const WORST_SHOWN = 0.1;

function Key({ ramp, from, to }: { ramp: Ramp; from: string; to: string }) {
  return (
    <span className="fit-ramp num muted">
      {from}
      <i style={{ background: gradient(ramp) }} />
      {to}
    </span>
  );
}

function paint({ side, actual, predicted }: Graph) {
  const [low, high] = [Math.min(...actual), Math.max(...actual)];
  const range = high - low || 1;
  const share = (value: number) => (value - low) / range;
  const values = (cells: (number | null)[]) =>
    cells.map((cell) => (cell === null ? null : share(cell)));
  const worst = WORST_SHOWN * range;
  const misses = predicted.map((cell, n) =>
    cell === null ? null : Math.abs(cell - (actual[n] ?? 0)) / worst,
  );
  return {
    share,
    actual: picture(VALUES, side, values(actual)),
    predicted: picture(VALUES, side, values(predicted)),
    error: picture(ERRORS, side, misses),
    valueKey: <Key ramp={VALUES} from={formatNumber(low)} to={formatNumber(high)} />,
    errorKey: <Key ramp={ERRORS} from="0" to={`≥ ${formatNumber(worst)}`} />,
  };
}

function boxOf(rule: Schemas["Piece"]) {
  const [left = 0, right = 1, bottom = 0, top = 1] = rule.intervals.flat();
  return { ...rule, left, right, bottom, top };
}

const image = (href: string) => (
  <image href={href} width="100%" height="100%" preserveAspectRatio="none" />
);

/** A function of two inputs, beside the rules' surface, its error and their rectangles. */
export function Surfaces({ graph }: { graph: Graph }) {
  const [picked, pick] = usePickedRule();
  const painted = useMemo(() => paint(graph), [graph]);
  const [x, y] = graph.axes;
  if (!x || !y) return null;
  const rules = largestFirst(graph.rules.map(boxOf));
  const pickedRule = rules.find(({ id }) => id === picked);
  const panel = (title: string, content: ReactNode, key?: ReactNode) => (
    <figure>
      <figcaption>
        {title}
        {key}
      </figcaption>
      <Frame x={x} y={y} label={`${title}, over ${x.name} and ${y.name}`}>
        {content}
        {pickedRule && <Rectangle className="fit-halo" rule={pickedRule} />}
        {pickedRule && <Rectangle className="picked" rule={pickedRule} />}
      </Frame>
    </figure>
  );
  const rectangles = rules.map((rule) => (
    <Rectangle
      key={rule.id}
      rule={rule}
      color={rgb(shade(VALUES, painted.share(((rule.ends[0] ?? 0) + (rule.ends[1] ?? 0)) / 2)))}
      fillOpacity={0.1 + 0.5 * rule.fitness}
      onClick={() => pick(rule === pickedRule ? undefined : rule.id)}
    >
      <title>{rule.sentence}</title>
    </Rectangle>
  ));
  return (
    <div className="fit-surfaces">
      {panel("The function", image(painted.actual), painted.valueKey)}
      {panel("Prediction", image(painted.predicted))}
      {panel("Error", image(painted.error), painted.errorKey)}
      {panel("The fittest rules", rectangles)}
    </div>
  );
}
