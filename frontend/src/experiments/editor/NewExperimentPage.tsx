import "../experiments.css";
import { Play } from "lucide-react";
import type { FormEvent } from "react";
import { useNavigate } from "react-router";
import { api, unwrap } from "../../api/client";
import { useCanControl } from "../../api/server";
import { useCheck } from "../../api/useCheck";
import { useLastResolved, useUrlDraft, valueAt } from "../../form/draft";
import { FieldInput } from "../../form/FieldInput";
import { SpecForm } from "../../form/SpecForm";
import type { SpecField } from "../../form/schema";
import {
  Button,
  Card,
  formatCompact,
  formatForecast,
  Help,
  Page,
  plural,
  useSingleMutation,
} from "../../ui";
import type { DraftExperiment } from "../api";
import { useAllFields } from "../fields";
import { GridEditor } from "./GridEditor";
import { VariantsEditor } from "./VariantsEditor";

const FIRST_DRAFT: DraftExperiment = {
  base: { environment: { kind: "multiplexer" } },
  grid: { "params.selection": ["roulette", "tournament"] },
};

const plain = { range: "", primary: true };
const NAME: SpecField = {
  ...plain,
  path: "name",
  title: "Name",
  type: "string",
  description: "A label for the experiment.",
};
const SEEDS: SpecField = {
  ...plain,
  path: "seeds",
  title: "Seeds",
  type: "integer",
  description: "How many runs each variant gets. Every variant has the same seeds.",
};

export default function NewExperimentPage() {
  const [draft, setDraft] = useUrlDraft("spec", FIRST_DRAFT);
  const { base = FIRST_DRAFT.base, grid = {} } = draft;
  const edit = (changes: Partial<DraftExperiment>) => setDraft({ ...draft, base, ...changes });
  const {
    answer: plan,
    refusal,
    stale,
    error,
  } = useCheck("plan", draft, (options) => api.POST("/api/experiments/plan", options));
  const trouble = error ?? refusal;
  const errors = refusal?.fields ?? {};
  const shared = { draft, base: useLastResolved(base), errors };
  const fields = useAllFields(valueAt(base, "environment.kind"));
  const navigate = useNavigate();
  const start = useSingleMutation({
    mutationFn: () => unwrap(api.POST("/api/experiments", { body: draft as never })),
    onSuccess: ({ id }) => navigate(`/experiments/${id}`),
  });
  const submit = (event: FormEvent) => {
    event.preventDefault();
    start.mutate();
  };

  const gridHelp = <Help topic="the grid">Every combination of these values is run.</Help>;
  const variantsHelp = (
    <Help topic="named variants">
      Each changes some of the base settings. With a grid too, each is run at every point of it.
    </Help>
  );
  return (
    <Page title="New experiment" lead="Choose what to vary. Everything else is shared.">
      <form className="stack" onSubmit={submit}>
        <div className="experiment-editor">
          <div className="stack">
            <Card>
              <div className="experiment-labels">
                <FieldInput
                  field={NAME}
                  value={draft.name}
                  error={errors.name}
                  onChange={(name) => edit({ name: name as string })}
                />
                <FieldInput
                  field={SEEDS}
                  value={draft.seeds}
                  fallback={10}
                  onChange={(seeds) => edit({ seeds })}
                />
              </div>
            </Card>
            <Card title="Grid of values" aside={gridHelp}>
              <GridEditor {...shared} fields={fields} onChange={(grid) => edit({ grid })} />
            </Card>
            <Card title="Named variants" aside={variantsHelp}>
              <VariantsEditor {...shared} onChange={(variants) => edit({ variants })} />
            </Card>
          </div>
          <Card title="Base settings">
            <SpecForm
              draft={base}
              hide={["name", "seed", ...Object.keys(grid)]}
              onChange={(base) => edit({ base })}
            />
          </Card>
        </div>
        <div className="card form-footer row">
          <p role="status" aria-busy={stale}>
            {trouble && <span className="field-error">{trouble.message}</span>}
            {plan && (
              <>
                <strong>{plural(plan.runs, "run")}</strong>
                <span className="muted">
                  {" · "}
                  {plural(plan.variants.length, "variant")} · {formatCompact(plan.problems)}{" "}
                  problems in all · {formatForecast(plan.seconds)} on one core
                </span>
              </>
            )}
          </p>
          {useCanControl() && (
            <Button
              type="submit"
              className="push"
              variant="primary"
              icon={Play}
              disabled={refusal !== undefined || start.isPending}
            >
              Start experiment
            </Button>
          )}
        </div>
      </form>
    </Page>
  );
}
