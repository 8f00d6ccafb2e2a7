import { ArrowUpRight } from "lucide-react";
import { Help } from "../ui";

export const help = (
  <Help topic="the animat">
    <p>
      The animat senses only the eight cells around it. Rocks (grey) block it, food (fruit) pays
      1,000, and the map wraps at its edges.
    </p>
    <p>
      Here it plays test problems with the rules of the moment named above the map: it takes the
      move with the highest predicted payoff, and guesses where it knows nothing. Watching changes
      no rule.
    </p>
    <p>
      XCS learns faster than the animat walks, so a new run opens with a replay of its first
      moments.
    </p>
    <p>
      Arrows show the best-rated move of each cell, in red where a shorter way exists. The deeper
      the blue, the more payoff it expects. Click a cell, or use the arrow keys and Enter, to drop
      the animat there and list the rules that match.
    </p>
    <p>
      Where cells look alike, it may have a memory, which is shown under the map. The large arrow is
      then its move when it starts in that cell, and the small ones are the other moves that it
      makes there on its way. A guess that it cannot avoid is not red.
    </p>
  </Help>
);

export function Key({ layers, hasMemory }: { layers: string[]; hasMemory: boolean }) {
  return (
    <p className="row small muted woods-key">
      {layers.includes("policy") && (
        <>
          <span>
            <ArrowUpRight /> {hasMemory ? "its first move" : "its best-rated move"}
          </span>
          {hasMemory && (
            <span>
              <ArrowUpRight color="var(--accent)" /> a move from memory
            </span>
          )}
          <span>
            <ArrowUpRight color="var(--bad)" /> not the shortest way
          </span>
        </>
      )}
      {layers.includes("value") && (
        <span className="swatch" data-swatch="shade">
          it expects food soon
        </span>
      )}
      {layers.includes("rule") && (
        <span className="swatch" data-swatch="outline">
          the picked rule matches
        </span>
      )}
    </p>
  );
}
