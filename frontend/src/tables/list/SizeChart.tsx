import type { CSSProperties } from "react";
import { Button, formatPercent, Help, plural } from "../../ui";
import { type RuleList, useListSize } from "./useRuleList";

/** The axis runs between round percentages, and never spans so little that noise looks large. */
const STEP = 0.05;

function axisOf(estimates: number[]) {
  const top = Math.max(2 * STEP, Math.ceil(Math.max(...estimates) / STEP) * STEP);
  const bottom = Math.floor(Math.min(...estimates) / STEP) * STEP;
  return { top, bottom: Math.min(bottom, top - 2 * STEP) };
}

export function SizeChart({ list }: { list: RuleList }) {
  const [asked, choose] = useListSize();
  const { top, bottom } = axisOf(list.sizes.map(({ estimate }) => estimate));
  const height = (estimate: number) => (estimate - bottom) / (top - bottom);
  const line = list.sizes.map(({ estimate }, at) => `${at + 0.5},${1 - height(estimate)}`);
  // The click shows at once, before its list has come.
  const chosen = list.sizes.findLast(({ size }) => size <= (asked ?? list.suggested_size));
  const measure = list.weighs_classes_evenly ? "balanced accuracy" : "accuracy";
  return (
    <section className="stack" aria-label="Size of the list">
      <header className="row">
        <h3>How many rules?</h3>
        <Help topic="the list's size">
          <p>
            Each point is the {measure} of lists drawn from two thirds of the training rows, on the
            other third. Held-out rows play no part, so choosing here keeps their score fair.
          </p>
          <p>
            The population has seen all training rows, so the points can lie a little high. The
            suggested size is the smallest that is about as good as the best.
          </p>
        </Help>
        {asked !== undefined && (
          <Button compact variant="ghost" className="push" onClick={() => choose(undefined)}>
            Use the suggested {list.suggested_size}
          </Button>
        )}
      </header>
      <div className="size-chart small num" data-crowded={list.sizes.length > 16}>
        <div className="size-axis muted" aria-hidden>
          <span>{formatPercent(top, 0)}</span>
          <span>{formatPercent(bottom, 0)}</span>
        </div>
        <div className="size-points">
          <svg viewBox={`0 0 ${list.sizes.length} 1`} preserveAspectRatio="none" aria-hidden="true">
            <polyline points={line.join(" ")} />
          </svg>
          {list.sizes.map(({ size, estimate }) => (
            <button
              key={size}
              type="button"
              title={`${plural(size, "rule")}: ${formatPercent(estimate)}`}
              aria-label={`${plural(size, "rule")}: ${formatPercent(estimate)}`}
              aria-pressed={size === chosen?.size}
              style={{ "--height": height(estimate) } as CSSProperties}
              onClick={() => choose(size)}
            >
              <span>{size}</span>
            </button>
          ))}
        </div>
      </div>
      <p className="small muted">
        Cross-validated {measure} on the training rows: {formatPercent(chosen?.estimate)} with{" "}
        {plural(chosen?.size ?? 0, "rule")}
        {chosen?.size === list.suggested_size && ", as suggested"}. Pick a point to change the size.
      </p>
    </section>
  );
}
