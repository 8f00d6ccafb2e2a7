import { useState } from "react";
import { api, unwrap } from "../api/client";
import { ofRun, type Run } from "../api/runs";
import { Field, FormDialog } from "../ui";

export function ExtendDialog({ run, onClose }: { run: Run; onClose: () => void }) {
  const left = run.problems - run.problems_done;
  const [problems, setProblems] = useState(
    String(run.status === "stopped" && left > 0 ? left : run.problems),
  );
  const body = { problems: Number(problems) };
  const submit = () => unwrap(api.POST("/api/runs/{run_id}/extend", { ...ofRun(run.id), body }));
  return (
    <FormDialog title="Run longer" action="Extend" submit={submit} onClose={onClose}>
      {(error) => (
        <Field
          label="More problems"
          hint="The run goes on as if it had been this long from the start."
          error={error?.message}
        >
          <input
            type="number"
            required
            value={problems}
            onChange={({ target }) => setProblems(target.value)}
          />
        </Field>
      )}
    </FormDialog>
  );
}
