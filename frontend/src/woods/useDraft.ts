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

/** The kept steps, and the map that the editor last put in the URL, which lags behind them. */
function load(link: string): { steps: Steps; ownLink?: string } {
  const kept = localStorage.getItem(STORAGE_KEY);
  const present = { text: swapBreaks(link || FIRST_MAP) };
  return kept ? JSON.parse(kept) : { steps: { past: [], present, future: [] } };
}

/** The map being edited. This browser keeps it with its undo steps, and the URL links to it. */
export function useDraft() {
  const [link, setLink] = useUrlState("rows");
  const [kept] = useState(() => load(link));
  const [steps, setSteps] = useState(kept.steps);
  const [ownLink, setOwnLink] = useState(kept.ownLink);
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
      setOwnLink(wanted);
      setLink(wanted);
    }, LINK_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [wanted, link, setLink]);
  if (wanted === link && ownLink !== link) setOwnLink(link);

  useEffect(() => {
    try {
      localStorage.setItem(STORAGE_KEY, JSON.stringify({ steps, ownLink }));
    } catch {
      toast("The browser has no room to keep this map. Copy its text before you leave.");
    }
  }, [steps, ownLink]);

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
