import "./editor.css";
import { Play } from "lucide-react";
import { useNavigate } from "react-router";
import { api, unwrap } from "../../api/client";
import { useCanControl } from "../../api/server";
import { useUrlDraft } from "../../form/draft";
import { FieldInput } from "../../form/FieldInput";
import { SpecForm } from "../../form/SpecForm";
import type { SpecField } from "../../form/schema";
import {
  Answered,
  Button,
  Card,
  Empty,
  formatCompact,
  formatForecast,
  Help,
  LinkButton,
  Page,
  plural,
  useSingleMutation,
  useUrlState,
} from "../../ui";
import { type DraftExperiment, ofExperiment, useExperimentsRefresh } from "../api";
import { GridEditor } from "./GridEditor";
import { useFolds } from "./keptFolds";
import { idleIn, type Plan, usePlan, valuesRun } from "./plan";
import { TasksEditor } from "./TasksEditor";
import { tasksOf } from "./tasks";
import { VariantsEditor } from "./VariantsEditor";
import { isUnasked, WhatRuns } from "./WhatRuns";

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

function Size({ plan }: { plan: Plan }) {
  const unasked = plan.settings.filter(isUnasked).length;
  const repeats = plan.details.filter((each) => each.repeats).length;
  return (
    <>
      <strong>{plural(plan.runs, plan.kept ? "new run" : "run")}</strong>
      <span className="muted">
        {plan.kept > 0 && ` · ${plural(plan.kept, "run")} kept`}
        {" · "}
        {plural(plan.variants.length, "variant")} · {formatCompact(plan.problems)} problems in all ·{" "}
        {formatForecast(plan.seconds)} on one core
      </span>
      {unasked > 0 && (
        <span className="unasked-count">
          {" · "}
          {plural(unasked, "difference")} that you did not ask for
        </span>
      )}
      {repeats > 0 && (
        <span className="unasked-count">
          {" · "}
          {plural(repeats, "variant")} that would only repeat another
        </span>
      )}
    </>
  );
}

interface EditorProps {
  draft: DraftExperiment;
  folds?: unknown[];
  setDraft: (draft: DraftExperiment) => void;
}

/** With `grow` in its address, it edits the spec of that experiment, which can only gain runs. */
function Editor({ draft, folds, setDraft }: EditorProps) {
  const spec = { ...draft, folds };
  const [growing] = useUrlState("grow");
  const { base, grid = {} } = draft;
  const edit = (changes: Partial<DraftExperiment>) => setDraft({ ...draft, ...changes });
  const { answer: plan, last, refusal, stale, error } = usePlan(spec, growing);
  const trouble = error ?? refusal;
  const errors = refusal?.fields ?? {};
  const values = valuesRun(last);
  const navigate = useNavigate();
  const refresh = useExperimentsRefresh();
  const start = useSingleMutation({
    mutationFn: () => {
      const body = spec as never;
      return unwrap(
        growing
          ? api.PUT("/api/experiments/{experiment_id}/spec", { ...ofExperiment(growing), body })
          : api.POST("/api/experiments", { body }),
      );
    },
    onSuccess: ({ id }) => {
      refresh();
      navigate(`/experiments/${id}`);
    },
  });

  const tasksHelp = <Help topic="tasks">Every variant is run on each of these tasks.</Help>;
  const gridHelp = <Help topic="the grid">Every combination of these values is run.</Help>;
  const variantsHelp = (
    <Help topic="named variants">
      Each changes some of the base settings. With a grid too, each is run at every point of it.
    </Help>
  );
  return (
    <Page
      title={growing ? "Add seeds or variants" : "New experiment"}
      lead={
        growing
          ? "The runs that the experiment has are kept, and are not run again."
          : "Choose the tasks and what to vary. Each variant’s settings are shown at the foot."
      }
    >
      <div className="experiment-editor">
        <div className="stack">
          <Card>
            <div className="experiment-labels">
              <FieldInput
                field={NAME}
                value={draft.name}
                fallback={last?.name}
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
            <GridEditor
              draft={draft}
              values={values}
              idle={idleIn(last)}
              errors={errors}
              onChange={(grid) => edit({ grid })}
            />
          </Card>
          <Card title="Named variants" aside={variantsHelp}>
            <VariantsEditor
              draft={draft}
              plan={last}
              errors={errors}
              keepsBase={Boolean(growing)}
              onChange={(variants) => edit({ variants })}
            />
          </Card>
        </div>
        <div className="stack">
          <Card title="Tasks" aside={tasksHelp}>
            <TasksEditor
              draft={draft}
              plan={last}
              error={errors["grid.environment"]}
              onChange={setDraft}
            />
          </Card>
          <Card title="Base settings">
            <SpecForm
              draft={{ ...base, environment: tasksOf(draft)[0] }}
              hide={["name", "seed", "environment", ...Object.keys(grid)]}
              leftOut={values}
              idle={last && idleIn(last)}
              onChange={(next) => edit({ base: { ...next, environment: base.environment } })}
            />
          </Card>
        </div>
      </div>
      <WhatRuns plan={plan} stale={stale} />
      <div className="card form-footer row">
        <p role="status" aria-busy={stale}>
          {trouble && <span className="field-error">{trouble.message}</span>}
          {plan && <Size plan={plan} />}
        </p>
        {useCanControl() && (
          <Button
            className="push"
            variant="primary"
            icon={Play}
            disabled={refusal !== undefined || plan?.runs === 0 || start.isPending}
            onClick={() => start.mutate()}
          >
            {growing ? "Start the new runs" : "Start experiment"}
          </Button>
        )}
      </div>
    </Page>
  );
}

const foldsAreGone = (
  <Empty title="This cross-validation was set up in another browser, or long ago">
    <LinkButton to="/tables">Choose its file again</LinkButton>
  </Empty>
);

export default function NewExperimentPage() {
  const [given, setDraft] = useUrlDraft("spec", FIRST_DRAFT);
  const draft = { ...given, base: given.base ?? FIRST_DRAFT.base };
  const { waiting, folds } = useFolds(draft);
  if (waiting) return <Answered answer={waiting} />;
  return folds === null ? foldsAreGone : <Editor {...{ draft, folds, setDraft }} />;
}
