/** A drawing with the steps that led to it, and those that were undone. */
import type { Drawing } from "./editing";

const MAX_STEPS = 100;

export interface Steps {
  past: Drawing[];
  present: Drawing;
  future: Drawing[];
  /** What made the present drawing. More of the same, such as the rest of a stroke, joins it. */
  gesture?: string;
}

export function stepped(steps: Steps, present: Drawing, gesture?: string): Steps {
  if (present.text === steps.present.text) return steps;
  const goesOn = gesture !== undefined && gesture === steps.gesture;
  const past = goesOn ? steps.past : [...steps.past, steps.present].slice(-MAX_STEPS);
  // A gesture that ends where it began leaves nothing to undo.
  if (present.text === past.at(-1)?.text) return { past: past.slice(0, -1), present, future: [] };
  return { past, present, future: [], gesture };
}

export function undone(steps: Steps): Steps {
  const { past, present, future } = steps;
  const previous = past.at(-1);
  if (!previous) return steps;
  return { past: past.slice(0, -1), present: previous, future: [present, ...future] };
}

export function redone(steps: Steps): Steps {
  const [next, ...future] = steps.future;
  return next ? { past: [...steps.past, steps.present], present: next, future } : steps;
}
