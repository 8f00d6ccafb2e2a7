import { useEffect, useState } from "react";
import { toast, useUrlState } from "../ui";
import type { Drawing } from "./editing";
import { redone, type Steps, stepped, undone } from "./undoing";

const STORAGE_KEY = "map-draft";
const FIRST_MAP = "OOOOOOOOO-O...O..FO-O.O...O.O-O..OO...O-O.O...O.O-O...O...O-OOOOOOOOO";
const LINK_PAUSE_MS = 200;

/** In the URL, hyphens and line breaks change places, which keeps a map's link short. */
function swapBreaks(text: string) {
  return text.replace(/[-\n]/g, (found) => (found === "-" ? "\n" : "-"));
}

function load(link: string): Steps {
  const kept = localStorage.getItem(STORAGE_KEY);
  const present = { text: swapBreaks(link || FIRST_MAP) };
  return kept ? JSON.parse(kept) : { past: [], present, future: [] };
}

/** The URL lags behind the drawing, so a quick reload can bring back the link of another step. */
function isReloadedStep(link: string, { past, future }: Steps): boolean {
  const [opened] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const isReload = opened?.type === "reload" && opened.name === location.href;
  return isReload && [...past, ...future].some(({ text }) => swapBreaks(text) === link);
}

/** The map being edited. This browser keeps it with its undo steps, and the URL links to it. */
export function useDraft() {
  const [link, setLink] = useUrlState("rows");
  const [steps, setSteps] = useState(() => load(link));
  const [ownLink, setOwnLink] = useState(() => (isReloadedStep(link, steps) ? link : undefined));
  const [seenLink, setSeenLink] = useState("");
  const [linked, setLinked] = useState<Drawing>();
  if (link !== seenLink) {
    setSeenLink(link);
    if (link && link !== ownLink) {
      const drawing = { text: swapBreaks(link) };
      setLinked(drawing);
      setSteps(stepped(steps, drawing));
    }
  }

  const wanted = swapBreaks(steps.present.text);
  useEffect(() => {
    if (wanted === link) return;
    const timer = setTimeout(() => {
      // The editor stays on the screen while the next page loads.
      if (!location.hash.startsWith("#/maps")) return;
      setOwnLink(wanted);
      setLink(wanted);
    }, LINK_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [wanted, link, setLink]);
  if (wanted === link && ownLink !== link) setOwnLink(link);

  useEffect(() => {
    try {
      localStorage.setItem(STORAGE_KEY, JSON.stringify(steps));
    } catch {
      toast("The browser has no room to keep this map. Copy its text before you leave.");
    }
  }, [steps]);

  return {
    ...steps,
    /** A link has just put its map in the place of another. */
    isReplaced: linked === steps.present,
    change: (edit: (drawing: Drawing) => Drawing, gesture?: string) =>
      setSteps((before) => stepped(before, edit(before.present), gesture)),
    endGesture: () => setSteps((before) => ({ ...before, gesture: undefined })),
    undo: () => setSteps(undone),
    redo: () => setSteps(redone),
  };
}

export type Draft = ReturnType<typeof useDraft>;
