import { Redo2, Undo2 } from "lucide-react";
import { useEffect } from "react";
import { IconButton } from "../ui";
import type { Draft } from "./useDraft";

/** Undo and redo, whose keys work anywhere on the page. */
export function UndoButtons({ draft: { past, future, undo, redo } }: { draft: Draft }) {
  useEffect(() => {
    const onKeyDown = (event: KeyboardEvent) => {
      const key = event.key.toLowerCase();
      if (!(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
      event.preventDefault();
      (key === "y" || event.shiftKey ? redo : undo)();
    };
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, [undo, redo]);
  return (
    <>
      <IconButton icon={Undo2} label="Undo" disabled={past.length === 0} onClick={undo} />
      <IconButton icon={Redo2} label="Redo" disabled={future.length === 0} onClick={redo} />
    </>
  );
}
