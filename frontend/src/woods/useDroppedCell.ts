import { useSetUrlState, useUrlNumber, useUrlState } from "../ui";
import type { Survey } from "./geometry";

/** The cell where every walk begins, if any. The search for rules narrows to its match set. */
export function useDroppedCell(survey: Survey) {
  const [asked] = useUrlNumber("cell");
  const [search] = useUrlState("q");
  const setUrlState = useSetUrlState();
  const start = asked !== undefined && asked < survey.cells.length ? asked : undefined;
  const termOf = (cell: number) => `matches:${survey.inputs[cell]}`;

  /** Dropping it on the same cell again, or on none (-1), lets it start anywhere. */
  const drop = (cell: number) => {
    const typed = search
      .split(/\s+/)
      .filter((term) => term && (start === undefined || term !== termOf(start)));
    const isLifted = cell < 0 || cell === start;
    const terms = isLifted ? typed : [...typed, termOf(cell)];
    setUrlState({ cell: isLifted ? null : String(cell), q: terms.join(" ") || null });
  };
  return [start, drop] as const;
}
