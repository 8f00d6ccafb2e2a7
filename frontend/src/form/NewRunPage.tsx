import { Play } from "lucide-react";
import type { FormEvent } from "react";
import type { Schemas } from "../api/client";
import { type DraftSpec, useStartRun } from "../api/runs";
import { useCanControl } from "../api/server";
import { StartFromFile } from "../population/StartFromFile";
import { hasNoPoints, NoPoints } from "../run/NoPoints";
import { Button, Card, formatBytes, formatForecast, Page, plural, Tabs, useUrlState } from "../ui";
import { useUrlDraft, useVerdict } from "./draft";
import { SpecForm } from "./SpecForm";

const FIRST_DRAFT: DraftSpec = { environment: { kind: "multiplexer" } };
const SPEEDS = [
  { value: "watch", label: "Slow enough to watch" },
  { value: "flat-out", label: "Flat out" },
] as const;

function Size({ spec, environment, estimate }: Schemas["Resolved"]) {
  const time = `${formatForecast(estimate.seconds)} flat out`;
  const facts = [
    plural(spec.problems ?? 0, "problem"),
    `about ${formatBytes(estimate.memory_bytes)}`,
    time,
  ];
  return (
    <>
      <strong>{environment.title}</strong>
      <span className="muted"> · {facts.join(" · ")}</span>
    </>
  );
}

export default function NewRunPage() {
  const [draft, setDraft] = useUrlDraft("spec", FIRST_DRAFT);
  const [speed, setSpeed] = useUrlState<"watch" | "flat-out">("speed", "watch");
  const { resolved, errors, stale, error } = useVerdict(draft);
  const faults = Object.keys(errors).length + Number(!!resolved && hasNoPoints(resolved.spec));
  const canControl = useCanControl();
  const start = useStartRun();
  const submit = (event: FormEvent) => {
    event.preventDefault();
    start.mutate({ ...draft, pace: speed === "watch" ? "auto" : null });
  };
  return (
    <Page
      title="New run"
      lead="Whatever you leave alone takes the value shown, which suits the task."
      actions={<StartFromFile />}
    >
      <form className="stack" onSubmit={submit}>
        <Card>
          <SpecForm draft={draft} onChange={setDraft} />
        </Card>
        {resolved && <NoPoints spec={resolved.spec} />}
        <div className="card form-footer row">
          <p role="status" aria-busy={stale}>
            {error && <span className="field-error">{error.message}</span>}
            {resolved && faults === 0 && <Size {...resolved} />}
            {faults > 0 && (
              <span className="field-error">{plural(faults, "setting")} to correct</span>
            )}
          </p>
          {canControl && (
            <div className="row push">
              <Tabs label="Speed" value={speed} onChange={setSpeed} options={SPEEDS} />
              <Button
                type="submit"
                variant="primary"
                icon={Play}
                disabled={faults > 0 || start.isPending}
              >
                Start run
              </Button>
            </div>
          )}
        </div>
      </form>
    </Page>
  );
}
