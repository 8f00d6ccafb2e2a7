import { useState } from "react";
import { useNavigate } from "react-router";
import { api, fieldErrors, unwrap } from "../api/client";
import { type DraftSpec, ofRun, type Run } from "../api/runs";
import { isSame, useIdle, valueAt, withValue } from "../form/draft";
import { Fields, FoldedFields } from "../form/Fields";
import { paramsThatCount, withoutHidden } from "../form/relevance";
import { useSpecSchema } from "../form/schema";
import { Button, ErrorNotice, FormDialog, formatCount, Notice } from "../ui";
import { useMoment } from "./HistorySlider";

export function ForkDialog({ run, onClose }: { run: Run; onClose: () => void }) {
  const navigate = useNavigate();
  const schema = useSpecSchema().data;
  // A run may go on behind the dialog, but the fork is taken where the user asked for it.
  const [at] = useState(useMoment()[0] ?? run.problems_done);
  const [draft, setDraft] = useState<DraftSpec>({});
  const problems = at < run.problems ? run.problems : 2 * at;

  const condensing = valueAt(draft, "params.chi") === 0 && valueAt(draft, "params.mu") === 0;
  const rate = condensing ? undefined : 0;
  const condense = () =>
    setDraft(withValue(withValue(draft, "params.chi", rate), "params.mu", rate));

  const submit = async () => {
    const body = { at, changes: { problems, ...draft }, pace: "auto" } as const;
    const fork = await unwrap(api.POST("/api/runs/{run_id}/fork", { ...ofRun(run.id), body }));
    navigate(`/runs/${fork.id}`);
  };
  const own = schema?.run.filter(({ path }) => path === "name" || path === "problems") ?? [];
  const forked = { ...run.spec, params: { ...run.spec.params, ...(draft.params as object) } };
  const idle = useIdle(forked);
  const allowed = schema
    ? paramsThatCount(schema.params, draft, run.spec, { task: run.environment })
    : [];
  const metrics = valueAt(draft, "params.metrics");
  const curvesBeginHere = metrics !== undefined && !isSame(metrics, run.spec.params?.metrics);
  return (
    <FormDialog
      wide
      title={`Fork at problem ${formatCount(at)}`}
      action="Start fork"
      submit={submit}
      onClose={onClose}
    >
      {(error) => {
        const errors = fieldErrors(error);
        const params = allowed.filter(({ path }) => errors[path] || !idle.includes(path));
        const fallbacks = { ...run.spec, name: "", problems };
        const onChange = (next: DraftSpec) =>
          setDraft(withoutHidden(allowed, draft, next, fallbacks));
        const editing = { draft, errors, fallbacks, onChange };
        return (
          <>
            <p className="muted">
              A new run goes on from this population with other settings. Its problems count from
              the start of the original, which stays as it is.
            </p>
            <div className="fields">
              <Fields fields={[...own, ...params.filter((field) => field.primary)]} {...editing} />
            </div>
            {!idle.includes("params.chi") && (
              <div className="row">
                <Button aria-pressed={condensing} onClick={condense}>
                  Condense
                </Button>
                <span className="muted small">
                  Turns off crossover and mutation, so that only the best rules remain.
                </span>
              </div>
            )}
            <FoldedFields fields={params.filter((field) => !field.primary)} {...editing} />
            {curvesBeginHere && (
              <Notice>
                With other metrics, the fork's curves begin at problem {formatCount(at)}.
              </Notice>
            )}
            <ErrorNotice error={error} />
          </>
        );
      }}
    </FormDialog>
  );
}
