import { useState } from "react";
import { api, fieldErrors, unwrap } from "../api/client";
import { ofRun, type Run } from "../api/runs";
import { typedNumber } from "../form/FieldInput";
import { Field, FormDialog, formatCount } from "../ui";

function promise({ spec, status }: Run) {
  const passesTarget = status === "finished" && spec.target_performance != null;
  return (
    `It learns just as a run of that length would${passesTarget ? ", with no target" : ""}. ` +
    `Its curves keep their spacing of ${formatCount(spec.record_every)} problems.`
  );
}

export function ExtendDialog({ run, onClose }: { run: Run; onClose: () => void }) {
  const left = run.problems - run.problems_done;
  const [problems, setProblems] = useState(
    formatCount(run.status === "stopped" && left > 0 ? left : run.problems),
  );
  const body = { problems: typedNumber(problems) as number };
  const submit = () => unwrap(api.POST("/api/runs/{run_id}/extend", { ...ofRun(run.id), body }));
  return (
    <FormDialog title="Run longer" action="Extend" submit={submit} onClose={onClose}>
      {(error) => (
        <Field
          label="More problems"
          hint={promise(run)}
          error={fieldErrors(error).problems ?? error?.message}
        >
          <input
            autoComplete="off"
            required
            value={problems}
            onChange={({ target }) => setProblems(target.value)}
          />
        </Field>
      )}
    </FormDialog>
  );
}
