import { Tabs, useUrlState } from "../ui";
import { useListSize } from "./list/useRuleList";

const DECIDERS = [
  { value: "population", label: "Population" },
  { value: "list", label: "Rule list" },
] as const;

const useBy = () => useUrlState<(typeof DECIDERS)[number]["value"]>("by", "population");

/** The query that says which rules classify rows. */
export function useDecider() {
  const [by] = useBy();
  const [size] = useListSize();
  return by === "list" ? { by, size } : {};
}

export function DeciderSwitch() {
  const [by, setBy] = useBy();
  return (
    <div className="row">
      <span className="small muted">Answers from the</span>
      <Tabs label="Answers from" value={by} onChange={setBy} options={DECIDERS} />
    </div>
  );
}
