import { formatCount, plural } from "../ui";
import type { LoggedWalk, Stride } from "./useWalker";

function describe({ phase, steps, fewest, isGuessed }: Stride): [string, string] {
  const shortest = `the shortest way takes ${plural(fewest, "step")}`;
  switch (phase) {
    case "appearing":
      return ["A new problem", shortest];
    case "moving":
      return [`Step ${steps}`, isGuessed ? "no rule matches, so it guesses" : shortest];
    case "food": {
      const found = `Food${isGuessed ? " by luck" : ""} in ${plural(steps, "step")}`;
      return [found, steps === fewest ? "the shortest way" : shortest];
    }
    case "stuck":
      return ["Stuck", "its rules would repeat this for ever"];
    case "timed out":
      return [`No food in ${plural(steps, "step")}`, shortest];
  }
}

/** While a run goes on, its walks come from more than one moment. */
function caption(walks: LoggedWalk[]): string {
  const [first, last] = [walks[0]?.problemsDone, walks.at(-1)?.problemsDone];
  if (first === undefined) return "Recent walks";
  if (first === last) return `Walks at problem ${formatCount(first)}`;
  return `Walks at problems ${formatCount(first)}–${formatCount(last)}`;
}

interface WalkLogProps {
  stride?: Stride;
  walks: LoggedWalk[];
  maxSteps: number;
}

/** How this walk is going, and a bar for each of the last ones. */
export function WalkLog({ stride, walks, maxSteps }: WalkLogProps) {
  const [headline, detail] = stride ? describe(stride) : ["Waiting…", ""];
  return (
    <div className="walk-log" data-phase={stride?.phase} data-cell={stride?.move.cell}>
      <p className="truncate">
        <strong className="num">{headline}</strong>{" "}
        <span className="muted">{detail && `· ${detail}`}</span>
      </p>
      <div className="walk-bars" role="img" aria-label="The length of recent walks">
        {walks.map(({ number, steps, fewest, outcome, problemsDone }) => (
          <i
            key={number}
            title={`At problem ${formatCount(problemsDone)}: ${outcome} after ${plural(steps, "step")}; the shortest way takes ${fewest}`}
            data-walk={outcome !== "food" ? "failed" : steps === fewest ? "shortest" : "detour"}
            style={{ height: `${100 * Math.sqrt(outcome === "food" ? steps / maxSteps : 1)}%` }}
          />
        ))}
      </div>
      <p className="row small muted">
        <span className="num">{caption(walks)}</span>
        <span className="swatch" data-walk="shortest">
          shortest way
        </span>
        <span className="swatch" data-walk="detour">
          detour
        </span>
        <span className="swatch" data-walk="failed">
          no food
        </span>
      </p>
    </div>
  );
}
