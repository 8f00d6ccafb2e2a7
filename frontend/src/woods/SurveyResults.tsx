import { formatCount, formatNumber, Notice, plural, seriesColor } from "../ui";
import { placesOf, type Survey } from "./geometry";

const MOST_LABELS = 1500;

/** a to z, then aa. There are more looks than colours that can be told apart. */
function lettersOf(group: number): string {
  const before = group < 26 ? "" : lettersOf(Math.floor(group / 26) - 1);
  return before + String.fromCharCode(97 + (group % 26));
}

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
      <g className="looks" transform="scale(.01)">
        {survey.cells.length <= MOST_LABELS &&
          survey.aliases.flatMap((cells, group) =>
            placesOf(survey, cells).map(([row, column]) => (
              <text key={`${row} ${column}`} x={100 * column + 2} y={100 * row + 20}>
                {lettersOf(group)}
              </text>
            )),
          )}
      </g>
      <g className="distances" transform="scale(.01)">
        {survey.cells.length <= MOST_LABELS &&
          survey.cells.map(([row = 0, column = 0], cell) => (
            <text key={`${row} ${column}`} x={100 * column + 50} y={100 * row + 61}>
              {survey.distances[cell]}
            </text>
          ))}
      </g>
    </>
  );
}

/** A run that is foretold to end this far above the optimum gets a warning. */
const NEAR_OPTIMUM = 1.1;

function MemoryNotice({ survey: { aliases, views, foretold, optimum } }: { survey: Survey }) {
  if (aliases.length === 0) {
    return (
      <Notice tone="good">No cells look alike in a way that matters, so it needs no memory.</Notice>
    );
  }
  const isNear = foretold <= NEAR_OPTIMUM * optimum;
  const remembered = views === 1 ? "view" : `${views} different views`;
  return (
    <Notice tone={isNear ? undefined : "warn"}>
      {formatCount(aliases.flat().length)} cells look like another that is nearer to food, farther
      or needs a different move. They are ringed, and each look has its own colour and letter.{" "}
      <strong>
        {views > 0 ? `The animat will remember its last ${remembered}.` : "It will use no memory"}
      </strong>
      {views === 0 &&
        (isNear
          ? ", since that would gain next to nothing."
          : ", since none that fits would help.")}{" "}
      Its rules will stay specific, with the GA off.
      {!isNear &&
        " Expect it to stay well above the optimum, or to get lost. More rocks give it landmarks."}
    </Notice>
  );
}

export function Facts({ survey }: { survey: Survey }) {
  return (
    <>
      <p>
        {!survey.optimum_is_exact && "At least "}
        <strong className="map-optimum num">{formatNumber(survey.optimum, 2)}</strong> steps to food
        at best, averaged over {plural(survey.cells.length, "blank cell")}. They give{" "}
        {plural(survey.distinct_inputs, "different input")}.
        {survey.optimum > survey.shortest &&
          ` The shortest ways average ${formatNumber(survey.shortest, 2)}, but the animat is not told where it starts.`}
      </p>
      <MemoryNotice survey={survey} />
    </>
  );
}
