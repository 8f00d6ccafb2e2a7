import { memo } from "react";
import type { Schemas } from "../api/client";
import { arrow, moved, type Place, placeOf, placesOf, type Survey, squares } from "./geometry";

interface LayerProps {
  survey: Survey;
  policy: Schemas["Policy"];
}

const SHADES = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];

export const PolicyLayer = memo(({ survey, policy }: LayerProps) => {
  const arrows = (optimal: boolean) =>
    policy.actions
      .map((action, cell) =>
        action === null || policy.optimal[cell] !== optimal
          ? ""
          : arrow(placeOf(survey, cell), action),
      )
      .join("");
  // Toward the cell's edge, where they leave room for each other and for the first move.
  const later = (optimal: boolean) =>
    policy.later
      .filter((move) => move.optimal === optimal)
      .map(({ cell, action }) => arrow(moved(placeOf(survey, cell), action, 0.32), action, 0.11))
      .join("");
  return (
    <g className="policy">
      <path data-layer="later" d={later(true)} />
      <path data-layer="later, not optimal" d={later(false)} />
      <path data-layer="optimal" d={arrows(true)} />
      <path data-layer="not optimal" d={arrows(false)} />
    </g>
  );
});

/** Value falls by a factor with each step from food, so equal ratios get equal steps of shade. */
export const ValueLayer = memo(
  ({ survey, policy, highest, gamma }: LayerProps & { highest: number; gamma: number }) => {
    const lowest = highest * Math.min(0.9, Math.max(0.1, gamma)) ** Math.max(...survey.distances);
    const shades = policy.values.map((value) => {
      const share = Math.log((value ?? 0) / lowest) / Math.log(highest / lowest);
      return Math.min(SHADES.length, Math.round(share * SHADES.length));
    });
    return (
      <g data-layer="value" fill="var(--accent)">
        {SHADES.map((shade) => {
          const cells = shades.flatMap((other, cell) => (other === shade ? cell : []));
          const opacity = 0.36 * (shade / SHADES.length) ** 1.7;
          return (
            <path key={shade} d={squares(placesOf(survey, cells), 0.04, 0.14)} opacity={opacity} />
          );
        })}
      </g>
    );
  },
);

export function Marks({ places, kind }: { places: Place[]; kind: "matched" | "picked" | "fault" }) {
  return <path className="marks" data-layer={kind} d={squares(places, 0.08, 0.12)} />;
}
