import { X } from "lucide-react";
import { createContext, type ReactNode, type RefObject, useEffect, useRef, useState } from "react";
import { Button, IconButton } from "./Button";
import { ignoreRepeatedClicks } from "./useSingleMutation";

/** Popups inside a dialog must render within it, or they would lie behind it. */
export const DialogElement = createContext<RefObject<HTMLElement | null> | undefined>(undefined);

export interface DialogProps {
  title: string;
  onClose: () => void;
  wide?: boolean;
  children: ReactNode;
}

/** Where the keyboard is. A menu's item goes with its menu, so the menu's button stands for it. */
function focusedControl() {
  const menuButton = document.activeElement
    ?.closest("[role=menu]")
    ?.getAttribute("aria-labelledby");
  return menuButton ? document.getElementById(menuButton) : (document.activeElement as HTMLElement);
}

/** Open for as long as it is rendered. */
export function Dialog({ title, onClose, wide, children }: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const [opener] = useState(focusedControl);
  useEffect(() => {
    dialog.current?.showModal();
    dialog.current?.querySelector<HTMLElement>("input, select, textarea")?.focus();
    return () => opener?.focus();
  }, [opener]);
  return (
    <dialog
      ref={dialog}
      className={wide ? "popup dialog wide" : "popup dialog"}
      aria-label={title}
      onClose={onClose}
    >
      <header className="row">
        <h2>{title}</h2>
        <span className="push" />
        <IconButton icon={X} label="Close" onClick={() => dialog.current?.close()} />
      </header>
      <DialogElement value={dialog}>
        <div className="stack">{children}</div>
      </DialogElement>
    </dialog>
  );
}

interface ConfirmProps extends DialogProps {
  /** The verb on the red button. */
  action: string;
  onConfirm: () => void;
}

export function ConfirmDialog({ action, onConfirm, children, ...dialog }: ConfirmProps) {
  const confirm = () => {
    ignoreRepeatedClicks();
    onConfirm();
    dialog.onClose();
  };
  return (
    <Dialog {...dialog}>
      {children}
      <div className="row">
        <Button className="push" onClick={dialog.onClose}>
          Cancel
        </Button>
        <Button variant="danger" onClick={confirm}>
          {action}
        </Button>
      </div>
    </Dialog>
  );
}
