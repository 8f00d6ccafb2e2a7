import "./kinds.css";
import { type MouseEvent, useMemo } from "react";
import { api, unwrap } from "../api/client";
import { ofRun, type Run } from "../api/runs";
import { useAnswer } from "../api/useAnswer";
import { Plot, type Range } from "../plot";
import { Button, ErrorNotice, formatCount, Help, useSetUrlState, useUrlState } from "../ui";
import { MARGIN, type View } from "./curveFigure";
import { type Band, bandAt, kindFigure } from "./kindFigure";
import { useLegend } from "./WithRun";

const REFRESH_MS = 500;

type Unit = "rules" | "copies";

/** What the chart of kinds counts, or "off". The server counts nothing until it is asked. */
export function useKindsUnit() {
  const [unit, setUnit] = useUrlState<Unit | "off">("kinds", "off");
  const offered = Object.keys(useLegend().kinds).length > 0;
  const isKnown = offered && (unit === "rules" || unit === "copies");
  return { offered, unit: isKnown ? unit : undefined, setUnit };
}

interface KindsChartProps {
  run: Run;
  view: View;
  onZoom: (range: Range | null) => void;
}

export function KindsChart({ run, view, onZoom }: KindsChartProps) {
  const { kinds } = useLegend();
  const { unit = "rules", setUnit } = useKindsUnit();
  const [q] = useUrlState("q");
  const setUrlState = useSetUrlState();
  const { data, error } = useAnswer({
    queryKey: ["kinds", run.id],
    queryFn: ({ signal }) =>
      unwrap(api.GET("/api/runs/{run_id}/kinds/curve", { ...ofRun(run.id), signal })),
    placeholderData: undefined,
    refresh: ({ problems_done }) => problems_done !== run.problems_done && REFRESH_MS,
  });
  const { problems, bands } = useMemo(
    () => ({
      problems: data?.problems ?? [],
      bands: Object.entries(kinds).map(
        ([name, kind]): Band => ({ ...kind, name, counts: data?.[unit][name] ?? [] }),
      ),
    }),
    [data, kinds, unit],
  );
  const figure = useMemo(() => kindFigure(problems, bands, view), [problems, bands, view]);
  const shown = view.at === undefined ? problems.length - 1 : problems.indexOf(view.at);

  const list = ({ name }: Band, at: number | undefined) => {
    const isLatest = at === undefined || at >= run.problems_done;
    setUrlState({ q: `kind=${name}`, at: isLatest ? null : String(at) });
    document.querySelector(".population")?.scrollIntoView({ block: "nearest" });
  };
  const onClick = ({ currentTarget, clientX, clientY }: MouseEvent) => {
    const { left, bottom, width, height } = currentTarget.getBoundingClientRect();
    const across = (clientX - left - MARGIN.l) / (width - MARGIN.l - MARGIN.r);
    const up = (bottom - MARGIN.b - clientY) / (height - MARGIN.t - MARGIN.b);
    const found = bandAt(problems, bands, view, across, up);
    if (found) list(found.band, found.at);
  };

  return (
    <figure className="curve kinds" aria-busy={!data && !error}>
      <figcaption>
        <h3>Kinds of rule</h3>
        <span className="muted truncate">click a band to list its rules</span>
        <Help topic="kinds of rule">
          <p>Each rule is judged by the task's true payoffs, not by its own estimates.</p>
          {bands.map(({ name, title, help }) => (
            <p key={name}>
              <b>{title}.</b> {help}
            </p>
          ))}
        </Help>
        <span className="push" />
        <Button
          compact
          aria-pressed={unit === "copies"}
          title="Weigh each rule by its numerosity"
          onClick={() => setUnit(unit === "copies" ? "rules" : "copies")}
        >
          Count copies
        </Button>
      </figcaption>
      <div className="kind-keys">
        {bands.map((band) => (
          <Button
            key={band.name}
            compact
            variant="ghost"
            title={band.help}
            aria-pressed={q === `kind=${band.name}`}
            onClick={() =>
              q === `kind=${band.name}` ? setUrlState({ q: null }) : list(band, view.at)
            }
          >
            <i style={{ background: `var(--${band.token})` }} />
            {band.title} <b className="num">{formatCount(band.counts[shown])}</b>
          </Button>
        ))}
        <ErrorNotice error={error} />
      </div>
      {/* biome-ignore lint/a11y: the buttons above do the same for the keyboard */}
      <div className="kind-bands" onClick={onClick}>
        <Plot
          {...figure}
          label="Rules by kind over explore problems"
          height="100%"
          onZoom={onZoom}
        />
      </div>
    </figure>
  );
}
