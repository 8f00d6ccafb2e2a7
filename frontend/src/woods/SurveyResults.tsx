import { formatCount, formatNumber, Notice, plural, seriesColor } from "../ui";
import { placesOf, type Survey } from "./geometry";

export function Annotations({ survey }: { survey: Survey }) {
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

export function Facts({ survey }: { survey: Survey }) {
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
