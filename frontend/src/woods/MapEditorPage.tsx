import "./editor.css";
import { Play, Settings2 } from "lucide-react";
import { useMemo, useState } from "react";
import { useNavigate } from "react-router";
import { api, unwrap } from "../api/client";
import { useStartRun } from "../api/runs";
import { useCanControl } from "../api/server";
import { useAnswer } from "../api/useAnswer";
import { useCheck } from "../api/useCheck";
import { formLink } from "../form/draft";
import { choiceLabel, useSpecSchema } from "../form/schema";
import { Button, Card, ErrorNotice, Field, Notice, Page } from "../ui";
import { Board } from "./Board";
import { type Drawing, faultsAt, painted, resized, rowsOf } from "./editing";
import { sizeOf } from "./geometry";
import { Marks } from "./layers";
import { Annotations, Facts } from "./SurveyResults";
import { Terrain } from "./Terrain";
import { UndoButtons } from "./UndoButtons";
import { type Draft, useDraft } from "./useDraft";

const BRUSHES = { O: "Rock", F: "Food", ".": "Blank", Q: "Rock Q", G: "Food G" };

function SizeSliders({ draft, rows }: { draft: Draft; rows: string[] }) {
  const [size, uncropped] = [sizeOf(rows), sizeOf(draft.present.uncropped ?? [])];
  return (
    <div className="map-size">
      {(["width", "height"] as const).map((side) => (
        <Field key={side} label={`${side === "width" ? "Columns" : "Rows"}: ${size[side]}`}>
          <input
            type="range"
            min={3}
            max={Math.max(40, size[side], uncropped[side])}
            value={size[side]}
            onChange={({ target: { valueAsNumber } }) =>
              draft.change((drawing) => resized(drawing, { [side]: valueAsNumber }), side)
            }
          />
        </Field>
      ))}
    </div>
  );
}

export default function MapEditorPage() {
  const draft = useDraft();
  const { text } = draft.present;
  const [brush, setBrush] = useState("O");
  const rows = useMemo(() => rowsOf(text), [text]);
  const {
    answer: survey,
    refusal,
    stale,
    error,
  } = useCheck("map", { rows: [text] }, (options) => api.POST("/api/maps/survey", options));
  const fault = refusal?.fields.rows ?? refusal?.message;
  const { data: published } = useAnswer({
    queryKey: ["maps"],
    queryFn: () => unwrap(api.GET("/api/maps")),
  });
  const mapField = useSpecSchema()
    .data?.environments.find(({ kind }) => kind === "woods")
    ?.fields.find(({ path }) => path === "environment.map");
  const start = useStartRun();
  const navigate = useNavigate();
  const nameOf = (drawing: Drawing) =>
    Object.entries(published ?? {}).find(([, map]) => map.join("\n") === drawing.text.trim())?.[0];
  const name = nameOf(draft.present);
  const spec = { environment: { kind: "woods", ...(name ? { map: name } : { rows: [text] }) } };
  const startFrom = (chosen: string) => {
    const map = published?.[chosen];
    const own = draft.past.findLast((drawing) => !nameOf(drawing));
    draft.change((drawing) => (map ? { text: map.join("\n") } : (own ?? drawing)));
  };
  const type = (typed: string) => {
    // A row of single keys is one step. A paste, or a key that replaces a selection, is its own.
    const growth = typed.length - text.length;
    draft.change(() => ({ text: typed }), Math.abs(growth) === 1 ? `typing ${growth}` : undefined);
  };

  const actions = useCanControl() && (
    <>
      <Button icon={Settings2} disabled={!survey} onClick={() => navigate(formLink("/new", spec))}>
        Choose settings
      </Button>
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
      <div className="map-editor" onPointerDownCapture={draft.endGesture}>
        <Card aside={brushes} actions={<UndoButtons draft={draft} />}>
          <Board
            rows={rows}
            label="The map. Arrow keys move, and Enter paints."
            onPick={(place) => draft.change((drawing) => painted(drawing, [place], brush))}
            onStroke={(places) =>
              draft.change((drawing) => painted(drawing, places, brush), "stroke")
            }
          >
            <g aria-busy={stale}>
              {survey && <Annotations survey={survey} />}
              {refusal && <Marks kind="fault" places={faultsAt(refusal.place, rows)} />}
            </g>
          </Board>
          <p className="small muted">Numbers are steps to food. The map wraps at its edges.</p>
          {/* Nothing above the map may come or go, or it would move under a stroke. */}
          {draft.isReplaced && (
            <Notice>This map took the place of your last one. Undo brings that back.</Notice>
          )}
        </Card>
        <Card>
          <div className="stack">
            <Field label="Start from">
              <select value={name ?? ""} onChange={({ target }) => startFrom(target.value)}>
                <option value="">Own map</option>
                {Object.keys(published ?? {}).map((map) => (
                  <option key={map} value={map}>
                    {choiceLabel(map, mapField)}
                  </option>
                ))}
              </select>
            </Field>
            <SizeSliders draft={draft} rows={rows} />
            <Field label="As text" hint=". blank, O and Q rock, F and G food" error={fault}>
              <textarea
                className="mono"
                rows={9}
                wrap="off"
                spellCheck={false}
                value={text}
                onChange={({ target }) => type(target.value)}
              />
            </Field>
            <ErrorNotice error={error} />
            {survey && (
              <div className="stack" aria-busy={stale}>
                <Facts survey={survey} />
              </div>
            )}
          </div>
        </Card>
      </div>
    </Page>
  );
}
