import "./picture.css";
import { type MouseEvent, useEffect, useRef } from "react";
import { api, type Schemas } from "../api/client";
import type { Run } from "../api/runs";
import { ErrorNotice, formatPercent, resolveColor, useTheme } from "../ui";
import { groupsOf, usePickedRule } from "./rules";
import { useLive } from "./useLive";

type Band = Schemas["Band"];

const CANVAS_HEIGHT = 400;
const MAX_LABELS = 12;

/** Each band with its top and height, as shares of the picture. */
function stacked(bands: Band[]) {
  const total = bands.reduce((sum, band) => sum + band.numerosity, 0);
  let bottom = 0;
  return bands.map((band) => {
    const [top, height] = [bottom, band.numerosity / total];
    bottom += height;
    return { ...band, top, height };
  });
}

/** One pixel across for each input. The browser stretches the result. */
function paint(canvas: HTMLCanvasElement, bands: Band[], theme: ReturnType<typeof useTheme>) {
  const context = canvas.getContext("2d");
  if (!context) return;
  context.clearRect(0, 0, canvas.width, canvas.height);
  for (const [side, color] of [
    ["low", "var(--zero)"],
    ["high", "var(--one)"],
  ] as const) {
    context.fillStyle = resolveColor(color, theme);
    for (const band of stacked(bands)) {
      const top = Math.round(band.top * CANVAS_HEIGHT);
      const bottom = Math.round((band.top + band.height) * CANVAS_HEIGHT);
      band[side].forEach((percent, input) => {
        context.globalAlpha = (0.75 * percent) / 100;
        if (percent) context.fillRect(input, top, 1, bottom - top);
      });
    }
  }
}

/** The whole population: a row for each rule, as tall as it is numerous, and a column an input. */
export function Picture({ run }: { run: Run }) {
  const [rule, pick] = usePickedRule();
  const { data, stale, error } = useLive(run, "picture", { rule }, (request) =>
    api.GET("/api/runs/{run_id}/population/picture", request),
  );
  const canvas = useRef<HTMLCanvasElement>(null);
  const theme = useTheme();
  useEffect(() => {
    if (canvas.current) paint(canvas.current, data?.bands ?? [], theme);
  }, [data, theme]);

  const info = run.environment;
  const bands = stacked(data?.bands ?? []);
  const picked = bands[data?.picked ?? -1];
  const most = Math.max(0.01, ...(data?.importance ?? []));
  const groups = groupsOf(info);
  const [low, high] = info.conditions === "ternary" ? ["0", "1"] : ["low", "high"];
  const onClick = ({ currentTarget, nativeEvent }: MouseEvent) => {
    const share = nativeEvent.offsetY / currentTarget.clientHeight;
    pick(bands.findLast((band) => band.top <= share)?.rule);
  };
  const nameOf = (input: number) => {
    const group = groups.findLast(({ start }) => start <= input);
    return group?.length === 1 ? group.name : `${group?.name} ${input - (group?.start ?? 0)}`;
  };
  return (
    <figure className="picture" aria-busy={stale || !(data || error)}>
      <ErrorNotice error={error} />
      <svg
        className="importance"
        viewBox={`0 0 ${info.input_length} ${most}`}
        preserveAspectRatio="none"
        role="img"
        aria-label="How many of the rules use each input"
      >
        {data?.importance.map((share, input) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: an input's place is its identity
          <rect key={input} x={input + 0.08} y={most - share} width={0.84} height={share}>
            <title>{`${nameOf(input)}: used by ${formatPercent(share, 0)} of the rules`}</title>
          </rect>
        ))}
      </svg>
      <div className="picture-bands">
        <canvas
          ref={canvas}
          width={info.input_length}
          height={CANVAS_HEIGHT}
          role="img"
          aria-label="The population's conditions, one row a rule"
          onClick={onClick}
        />
        {picked && <i style={{ top: `${100 * picked.top}%`, height: `${100 * picked.height}%` }} />}
      </div>
      {groups.length <= MAX_LABELS && (
        <div className="picture-groups small muted">
          {groups.map(({ name, start, length }) => (
            <span key={start} className="truncate" style={{ flex: length }} title={name}>
              {name}
            </span>
          ))}
        </div>
      )}
      <figcaption className="row small muted">
        <span className="swatch" data-swatch="zero">
          needs {low}
        </span>
        <span className="swatch" data-swatch="one">
          needs {high}
        </span>
        <span className="swatch" data-swatch="bar">
          share of rules that use the input
        </span>
        <span className="push">A row is a rule, as tall as it is numerous</span>
      </figcaption>
    </figure>
  );
}
