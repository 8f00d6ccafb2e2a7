import { plural } from "../ui";
import type { FinishedWalk, Stride } from "./useWalker";

function describe({ phase, steps, fewest }: Stride): [string, string] {
  const shortest = `the shortest way takes ${plural(fewest, "step")}`;
  switch (phase) {
    case "appearing":
      return ["A new problem", shortest];
    case "moving":
      return [`Step ${steps}`, shortest];
    case "food":
      return [`Food in ${plural(steps, "step")}`, steps === fewest ? "the shortest way" : shortest];
    case "stuck":
      return ["Stuck", "its rules would repeat this for ever"];
    case "timed out":
      return [`No food in ${plural(steps, "step")}`, shortest];
  }
}

interface WalkLogProps {
  stride?: Stride;
  walks: FinishedWalk[];
  maxSteps: number;
}

/** How this walk is going, and a bar for each of the last ones. */
export function WalkLog({ stride, walks, maxSteps }: WalkLogProps) {
  const [headline, detail] = stride ? describe(stride) : ["Waking up…", ""];
  return (
    <div className="walk-log" data-phase={stride?.phase} data-cell={stride?.move.cell}>
      <p className="truncate">
        <strong className="num">{headline}</strong>{" "}
        <span className="muted">{detail && `· ${detail}`}</span>
      </p>
      <div className="walk-bars" role="img" aria-label="The length of recent walks">
        {walks.map(({ number, steps, fewest, outcome }) => (
          <i
            key={number}
            title={`${outcome} after ${plural(steps, "step")}; the shortest way takes ${fewest}`}
            data-walk={outcome !== "food" ? "failed" : steps === fewest ? "shortest" : "detour"}
            style={{ height: `${100 * Math.sqrt(outcome === "food" ? steps / maxSteps : 1)}%` }}
          />
        ))}
      </div>
      <p className="row small muted">
        Recent walks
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
