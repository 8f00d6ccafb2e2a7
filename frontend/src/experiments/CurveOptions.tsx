import { SlidersHorizontal } from "lucide-react";
import type { Schemas } from "../api/client";
import { choiceLabel } from "../form/schema";
import { Menu, MenuCheck, Tabs, toggled, useSetUrlState } from "../ui";
import type { View } from "./view";

const MOST_METRICS = 6;
const WILSONS_THREE = "performance,error,macroclassifiers";

interface OptionsProps {
  view: View;
  chart?: Schemas["Chart"];
}

/** A tab's value is the names of its metrics, joined by commas. */
export function MetricTabs({ view, chart }: OptionsProps) {
  const setUrl = useSetUrlState();
  const chosen = view.curves.metric.join();
  // Until there is an answer, and after a refusal, the first tab is the way to a curve that exists.
  const tabs = new Set(["performance", ...(chart?.main_metrics ?? []), WILSONS_THREE, chosen]);
  const labelOf = (value: string) => {
    if (value === WILSONS_THREE) return "All three";
    if (value.includes(",")) return `${value.split(",").length} curves`;
    return chart?.metrics[value]?.title ?? choiceLabel(value);
  };
  return (
    <Tabs
      label="Curve"
      value={chosen}
      onChange={(value) => setUrl({ metric: value.split(",") })}
      options={[...tabs].map((value) => ({ value, label: labelOf(value) }))}
    />
  );
}

export function CurveOptions({ view, chart }: OptionsProps) {
  const setUrl = useSetUrlState();
  const { metric, combine } = view.curves;
  const combining = (what: NonNullable<typeof combine>, label: string) => (
    <MenuCheck
      checked={combine === what}
      onChange={(on) => setUrl({ combine: on ? what : "none" })}
    >
      {label}
    </MenuCheck>
  );
  const toggle = (name: string) => {
    const names = toggled(metric, name).slice(-MOST_METRICS);
    if (names.length) setUrl({ metric: names });
  };
  return (
    <Menu iconOnly compact icon={SlidersHorizontal} label="Curve options">
      <MenuCheck checked={view.log} onChange={(on) => setUrl({ log: on ? "1" : null })}>
        Logarithmic problems
      </MenuCheck>
      {chart && chart.tasks > 1 && combining("tasks", "Tasks on the same axes")}
      {metric.length > 1 && combining("metrics", "Metrics on the same axes")}
      <hr />
      {Object.entries(chart?.metrics ?? {}).map(([name, { title }]) => (
        <MenuCheck key={name} checked={metric.includes(name)} onChange={() => toggle(name)}>
          {title}
        </MenuCheck>
      ))}
    </Menu>
  );
}
