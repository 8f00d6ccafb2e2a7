import "./tables.css";
import "./answers.css";
import type { Schemas } from "../api/client";
import type { Run } from "../api/runs";
import { Regions } from "../regions/Regions";
import { Card, Tabs, useUrlState } from "../ui";
import { ConfusionMatrix } from "./ConfusionMatrix";
import { DeciderSwitch } from "./Decider";
import { Predict } from "./Predict";

const VIEWS = [
  { value: "confusion", label: "Confusion" },
  { value: "regions", label: "Regions" },
  { value: "predict", label: "Predict" },
] as const;

export function TableView({ run }: { run: Run }) {
  const [view, setView] = useUrlState<(typeof VIEWS)[number]["value"]>("view", "confusion");
  const { source } = run.spec.environment as Schemas["Table"];
  const tabs = <Tabs label="View of the table" value={view} onChange={setView} options={VIEWS} />;
  return (
    <Card className="environment" title={`Predicting ${source.class_column}`} actions={tabs}>
      {view !== "regions" && <DeciderSwitch />}
      {view === "predict" ? (
        <Predict run={run} />
      ) : view === "regions" ? (
        <Regions run={run} />
      ) : (
        <ConfusionMatrix run={run} />
      )}
    </Card>
  );
}
