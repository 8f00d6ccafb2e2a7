import { useQueryClient } from "@tanstack/react-query";
import { useState } from "react";
import { api, fieldErrors, unwrap } from "../api/client";
import { ofRun, type Run } from "../api/runs";
import { ErrorNotice, Field, FormDialog } from "../ui";

export type Labels = Pick<Run, "name" | "notes">;

interface LabelsDialogProps {
  labels: Labels;
  /** Gets only what was edited, so that a change made elsewhere meanwhile is kept. */
  save: (changes: Partial<Labels>) => Promise<unknown>;
  onClose: () => void;
}

export function RenameDialog({ run, onClose }: { run: Run; onClose: () => void }) {
  const queries = useQueryClient();
  const save = async (body: Partial<Labels>) => {
    await unwrap(api.PATCH("/api/runs/{run_id}", { ...ofRun(run.id), body }));
    await queries.invalidateQueries({ queryKey: ["runs"] });
  };
  return <LabelsDialog labels={run} save={save} onClose={onClose} />;
}

export function LabelsDialog({ labels, save, onClose }: LabelsDialogProps) {
  const [opened] = useState(labels);
  const [name, setName] = useState(labels.name);
  const [notes, setNotes] = useState(labels.notes);
  const submit = () =>
    save({ ...(name !== opened.name && { name }), ...(notes !== opened.notes && { notes }) });
  return (
    <FormDialog title="Name and notes" action="Save" submit={submit} onClose={onClose}>
      {(error) => {
        const errors = fieldErrors(error);
        return (
          <>
            <Field label="Name" error={errors.name}>
              <input value={name} onChange={({ target }) => setName(target.value)} />
            </Field>
            <Field label="Notes" error={errors.notes}>
              <textarea rows={4} value={notes} onChange={({ target }) => setNotes(target.value)} />
            </Field>
            {!errors.name && !errors.notes && <ErrorNotice error={error} />}
          </>
        );
      }}
    </FormDialog>
  );
}
