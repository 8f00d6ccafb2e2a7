import "./remembered.css";
import type { Schemas } from "../api/client";
import { around, arrow, COMPASS, placeOf, type Survey } from "./geometry";
import { Terrain } from "./Terrain";

interface RememberedProps {
  survey: Survey;
  /** How many views it can hold. 0 for a register. */
  depth: number;
  move?: Schemas["Move"];
}

function View({ survey, view }: { survey: Survey; view: Schemas["RememberedView"] }) {
  const place = placeOf(survey, view.cell);
  const label = `A view like that from row ${place[0] + 1}, column ${place[1] + 1}, left by moving ${COMPASS[view.action]}`;
  return (
    <svg viewBox="0 0 3 3" role="img" aria-label={label}>
      <Terrain rows={around(survey.rows, place, 1)} />
      <path className="left-by" d={arrow([1, 1], view.action, 0.42)} />
    </svg>
  );
}

/** What the animat holds in memory as it chooses a move: its last views, or its register. */
export function Remembered({ survey, depth, move }: RememberedProps) {
  const places = Array.from({ length: depth }, (_, age) => age);
  const filled = move?.views.length ?? 0;
  return (
    <div className="remembered small muted" data-views={filled}>
      <span>{depth ? "It remembers" : "Its register holds"}</span>
      {places.map((age) => {
        const view = move?.views[age];
        return view ? <View key={age} survey={survey} view={view} /> : <i key={age} />;
      })}
      {depth === 0 && <strong className="mono">{move?.bits}</strong>}
      {depth > 0 && move && (
        <span>
          {filled === 0 ? "nothing yet" : depth === 1 ? "its last view" : "the latest view first"}
        </span>
      )}
    </div>
  );
}
