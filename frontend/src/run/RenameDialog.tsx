import { useQueryClient } from "@tanstack/react-query";
import { useState } from "react";
import { api, fieldErrors, unwrap } from "../api/client";
import { ofRun, type Run } from "../api/runs";
import { ErrorNotice, Field, FormDialog } from "../ui";

export function RenameDialog({ run, onClose }: { run: Run; onClose: () => void }) {
  const queries = useQueryClient();
  const [name, setName] = useState(run.name);
  const [notes, setNotes] = useState(run.notes);
  const submit = async () => {
    await unwrap(api.PATCH("/api/runs/{run_id}", { ...ofRun(run.id), body: { name, notes } }));
    await queries.invalidateQueries({ queryKey: ["runs"] });
  };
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
