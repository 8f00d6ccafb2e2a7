import "./inspector.css";
import type { Run } from "../api/runs";
import { Picture } from "../population/Picture";
import { RegionsView } from "../regions/RegionsView";
import { TableView } from "../tables/TableView";
import { Card, Help, Tabs, useUrlState } from "../ui";
import { woodsOf } from "../woods/useSurvey";
import { WoodsView } from "../woods/WoodsView";
import { Probe } from "./Probe";

const VIEWS = [
  { value: "picture", label: "All rules" },
  { value: "matches", label: "Match set" },
] as const;

function BooleanView({ run }: { run: Run }) {
  const [view, setView] = useUrlState<"picture" | "matches">("view", "picture");
  const help = (
    <Help topic="asking the population">
      <p>
        Click bits to flip them. The rules that match the input predict a payoff for each answer,
        and XCS gives the answer with the higher one. Asking changes no rule.
      </p>
      <p>
        The picture shows every rule's condition. As XCS learns, the noise clears and only the bits
        that matter keep their colour. Click a row to pick that rule.
      </p>
    </Help>
  );
  const tabs = <Tabs label="Rules to show" value={view} onChange={setView} options={VIEWS} />;
  return (
    <Card className="environment" title="Ask the population" aside={help} actions={tabs}>
      <Probe run={run} listsRules={view === "matches"} />
      {view !== "matches" && <Picture run={run} />}
    </Card>
  );
}

/** The panel beside a run's curves, which shows the task as the population sees it. */
export function EnvironmentView({ run }: { run: Run }) {
  if (woodsOf(run)) return <WoodsView run={run} />;
  if (run.spec.environment.kind === "table") return <TableView run={run} />;
  if (run.environment.conditions === "interval") return <RegionsView run={run} />;
  // Payoff noise is the setting that all Boolean tasks, and only they, inherit.
  if ("noise_sd" in run.spec.environment) return <BooleanView run={run} />;
  return (
    <Card className="environment" title="All rules">
      <Picture run={run} />
    </Card>
  );
}
