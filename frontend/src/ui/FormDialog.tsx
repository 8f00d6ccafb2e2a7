import type { ReactNode } from "react";
import { Button } from "./Button";
import { Dialog, type DialogProps } from "./Dialog";
import { useSingleMutation } from "./useSingleMutation";

interface FormDialogProps extends Omit<DialogProps, "children"> {
  /** The verb on the button. */
  action: string;
  submit: () => Promise<unknown>;
  /** The fields, given the error of the last attempt. */
  children: (error: Error | null) => ReactNode;
}

/** A dialog that closes once `submit` succeeds, and otherwise stays open to show why not. */
export function FormDialog({ action, submit, children, ...dialog }: FormDialogProps) {
  const attempt = useSingleMutation({
    mutationFn: submit,
    onSuccess: dialog.onClose,
    onError: () => {},
  });
  return (
    <Dialog {...dialog}>
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          attempt.mutate();
        }}
      >
        {children(attempt.error)}
        <div className="row">
          <Button className="push" onClick={dialog.onClose}>
            Cancel
          </Button>
          <Button type="submit" variant="primary" disabled={attempt.isPending}>
            {action}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
