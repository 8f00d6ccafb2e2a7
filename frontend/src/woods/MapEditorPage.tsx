import "./editor.css";
import { useQuery } from "@tanstack/react-query";
import { Play, Settings2 } from "lucide-react";
import { useMemo, useState } from "react";
import { api, unwrap } from "../api/client";
import { useStartRun } from "../api/runs";
import { useCanControl } from "../api/server";
import { useCheck } from "../api/useCheck";
import { formLink } from "../form/draft";
import { useTypedUrlState } from "../population/useTypedUrlState";
import {
  Button,
  Card,
  ErrorNotice,
  Field,
  formatCount,
  formatNumber,
  LinkButton,
  Notice,
  Page,
  plural,
  seriesColor,
} from "../ui";
import { Board } from "./Board";
import { faultsIn, painted, resized } from "./editing";
import { placesOf, type Survey, sizeOf } from "./geometry";
import { Marks } from "./layers";
import { Terrain } from "./Terrain";

const FIRST_MAP = "OOOOOOOOO-O...O..FO-O.O...O.O-O..OO...O-O.O...O.O-O...O...O-OOOOOOOOO";
const BRUSHES = { O: "Rock", F: "Food", ".": "Blank", Q: "Rock Q", G: "Food G" };
/** A paste can be of any size. Past this, only the server's refusal is shown. */
const MAX_DRAWN_SIDE = 200;

/** In the URL, hyphens and line breaks change places, which keeps a map's link short. */
function swapBreaks(text: string) {
  return text.replace(/[-\n]/g, (found) => (found === "-" ? "\n" : "-"));
}

function Annotations({ survey }: { survey: Survey }) {
  return (
    <>
      <g data-layer="aliases">
        {survey.aliases.flatMap((cells, group) =>
          placesOf(survey, cells).map(([row, column]) => (
            <circle
              key={`${row} ${column}`}
              cx={column + 0.5}
              cy={row + 0.5}
              r={0.33}
              color={seriesColor(group + 1)}
            />
          )),
        )}
      </g>
      <g className="distances" transform="scale(.01)">
        {survey.cells.length <= 1500 &&
          survey.cells.map(([row = 0, column = 0], cell) => (
            <text key={`${row} ${column}`} x={100 * column + 50} y={100 * row + 61}>
              {survey.distances[cell]}
            </text>
          ))}
      </g>
    </>
  );
}

function Facts({ survey }: { survey: Survey }) {
  const misleading = survey.aliases.flat().length;
  return (
    <>
      <p>
        <strong className="map-optimum num">{formatNumber(survey.optimum, 2)}</strong> steps to food
        at best, averaged over {plural(survey.cells.length, "blank cell")}. They give{" "}
        {plural(survey.distinct_inputs, "different input")}.
      </p>
      {misleading > 0 ? (
        <Notice tone="warn">
          {formatCount(misleading)} cells look like another that needs a different move. They are
          ringed, in a colour for each look. XCS has no memory, so it cannot reach the optimum here.
        </Notice>
      ) : (
        <Notice tone="good">
          Cells that look alike share a best move, so the optimum needs no memory.
        </Notice>
      )}
    </>
  );
}

export default function MapEditorPage() {
  const [encoded, setEncoded] = useTypedUrlState("rows", FIRST_MAP);
  const text = swapBreaks(encoded);
  const setText = (next: string) => setEncoded(swapBreaks(next));
  const [brush, setBrush] = useState("O");
  const rows = useMemo(() => {
    const lines = text.trim().split("\n").slice(0, MAX_DRAWN_SIDE);
    return lines.map((line) => line.trim().slice(0, MAX_DRAWN_SIDE));
  }, [text]);
  const setRows = (next: string[]) => setText(next.join("\n"));
  const {
    answer: survey,
    refusal,
    error,
  } = useCheck("map", { rows: [text] }, (options) => api.POST("/api/maps/survey", options));
  const fault = refusal?.fields.rows ?? refusal?.message;
  const { data: published } = useQuery({
    queryKey: ["maps"],
    queryFn: () => unwrap(api.GET("/api/maps")),
  });
  const start = useStartRun();
  const name = Object.entries(published ?? {}).find(([, map]) => `${map}` === `${rows}`)?.[0];
  const spec = { environment: { kind: "woods", ...(name ? { map: name } : { rows: [text] }) } };
  const size = sizeOf(rows);

  const actions = useCanControl() && (
    <>
      {survey && (
        <LinkButton icon={Settings2} to={formLink("/new", spec)}>
          Choose settings
        </LinkButton>
      )}
      <Button
        variant="primary"
        icon={Play}
        disabled={!survey || start.isPending}
        onClick={() => start.mutate(spec)}
      >
        Run on this map
      </Button>
    </>
  );
  const brushes = Object.entries(BRUSHES).map(([symbol, label]) => (
    <Button key={symbol} aria-pressed={brush === symbol} onClick={() => setBrush(symbol)}>
      <svg className="lucide" viewBox="0 0 1 1" aria-hidden="true">
        <Terrain rows={[symbol]} />
      </svg>
      {label}
    </Button>
  ));
  return (
    <Page title="Map editor" lead="Paint or paste a map for the animat." actions={actions}>
      <div className="map-editor">
        <Card aside={brushes}>
          <Board
            paints
            rows={rows}
            label="The map. Arrow keys move, and Enter paints."
            onPick={(place) => setRows(painted(rows, place, brush))}
          >
            {survey && <Annotations survey={survey} />}
            {fault && <Marks kind="fault" places={faultsIn(fault, rows)} />}
          </Board>
          <p className="small muted">Numbers are steps to food. The map wraps at its edges.</p>
        </Card>
        <Card>
          <div className="stack">
            <Field label="Start from">
              <select
                value={name ?? ""}
                onChange={({ target }) => setRows(published?.[target.value] ?? rows)}
              >
                <option value="">Own map</option>
                {Object.keys(published ?? {}).map((map) => (
                  <option key={map}>{map}</option>
                ))}
              </select>
            </Field>
            <div className="map-size">
              {(["width", "height"] as const).map((side) => (
                <Field key={side} label={`${side === "width" ? "Columns" : "Rows"}: ${size[side]}`}>
                  <input
                    type="range"
                    min={3}
                    max={Math.max(40, size[side])}
                    value={size[side]}
                    onChange={({ target }) =>
                      setRows(resized(rows, { [side]: target.valueAsNumber }))
                    }
                  />
                </Field>
              ))}
            </div>
            <Field label="As text" hint=". blank, O and Q rock, F and G food" error={fault}>
              <textarea
                className="mono"
                rows={9}
                wrap="off"
                spellCheck={false}
                value={text}
                onChange={({ target }) => setText(target.value)}
              />
            </Field>
            <ErrorNotice error={error} />
            {survey && <Facts survey={survey} />}
          </div>
        </Card>
      </div>
    </Page>
  );
}
