import "./inspector.css";
import type { ComponentType } from "react";
import type { Run } from "../api/runs";
import { EpisodeView } from "../episode/EpisodeView";
import { FitView } from "../fit/FitView";
import { Picture } from "../population/Picture";
import { RegionsView } from "../regions/RegionsView";
import { RegressionView } from "../tables/RegressionView";
import { TableView } from "../tables/TableView";
import { Card, Help, Tabs, useUrlState } from "../ui";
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

function AllRules({ run }: { run: Run }) {
  return (
    <Card className="environment" title="All rules">
      <Picture run={run} />
    </Card>
  );
}

type View = Run["environment"]["views"][number];

const PANELS: Partial<Record<View, ComponentType<{ run: Run }>>> = {
  probe: BooleanView,
  woods: WoodsView,
  episode: EpisodeView,
  table: TableView,
  regression: RegressionView,
  regions: RegionsView,
  fit: FitView,
};

function panelOf(run: Run) {
  return run.environment.views.map((view) => PANELS[view]).find(Boolean) ?? AllRules;
}

/** Whether the panel beside the curves holds the picture of all rules. */
export function showsPicture(run: Run) {
  const panel = panelOf(run);
  return panel === BooleanView || panel === AllRules;
}

/** The panel beside a run's curves, which shows the task as the population sees it. */
export function EnvironmentView({ run }: { run: Run }) {
  const Panel = panelOf(run);
  return <Panel run={run} />;
}
