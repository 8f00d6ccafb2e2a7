import { useEffect, useEffectEvent, useState } from "react";
import type { Schemas } from "../api/client";
import { formatCount, useDebounced, useSetUrlState } from "../ui";
import type { View } from "./view";

type Scale = Schemas["Scale"];

interface ChoicesProps {
  view: View;
  results: Schemas["Results"];
}

/** Without the stray last digit that scaling a decimal leaves. */
const tidy = (value: number) => Number(value.toPrecision(13));

function inUnits(value: number | null | undefined, { factor }: Scale): string {
  return value == null ? "" : String(tidy(value * factor));
}

function fault(typed: string, { lowest, highest, factor }: Scale): string | undefined {
  const [value, least, most] = [Number(typed), lowest * factor, highest * factor];
  if (typed === "") return undefined;
  if (value < least) return `Should be at least ${formatCount(least)}`;
  return value > most ? `Should be at most ${formatCount(most)}` : undefined;
}

/** In the units that the page shows. The URL holds it as the API takes it. */
function Threshold({ view, results: { scales }, scale }: ChoicesProps & { scale: Scale }) {
  const setUrl = useSetUrlState();
  const inUrl = inUnits(view.results.threshold, scale);
  const [draft, setDraft] = useState<string>();
  const settled = useDebounced(draft, 300);
  const apply = useEffectEvent((typed: string) => {
    const threshold = typed ? String(tidy(Number(typed) / scale.factor)) : null;
    const measure = scales.length > 1 ? scale.measure : null;
    if (!fault(typed, scale)) setUrl({ threshold, measure });
  });
  useEffect(() => {
    if (settled !== undefined) apply(settled);
  }, [settled]);
  const problem = draft && fault(draft, scale);
  return (
    <div className="row small muted">
      <label className="row">
        Threshold
        <input
          className="results-threshold"
          type="number"
          step="any"
          value={draft ?? inUrl}
          placeholder={inUnits(scale.usual, scale)}
          aria-invalid={Boolean(problem)}
          onChange={({ target }) => setDraft(target.value)}
          onBlur={() => !problem && draft === settled && setDraft(undefined)}
        />
        {scales.length === 1 && scale.unit}
      </label>
      {problem && (
        <span role="alert" className="results-fault">
          {problem}
        </span>
      )}
    </div>
  );
}

export function ResultsChoices({ view, results }: ChoicesProps) {
  const setUrl = useSetUrlState();
  const { scales, methods, rows, reference } = results;
  const scale = scales.find(({ measure }) => measure === view.results.measure) ?? scales[0];
  return (
    <>
      {scale && <Threshold key={scale.measure} view={view} results={results} scale={scale} />}
      {scales.length > 1 && (
        <select
          aria-label="Units"
          value={scale?.measure}
          onChange={({ target }) => setUrl({ measure: target.value, threshold: null })}
        >
          {scales.map(({ measure, unit }) => (
            <option key={measure} value={measure}>
              {unit}
            </option>
          ))}
        </select>
      )}
      {methods.length > 0 && (
        <label className="row small muted">
          Test against
          <select
            className="results-reference"
            value={rows.find(({ name }) => name === reference)?.method}
            onChange={({ target }) => setUrl({ reference: target.value })}
          >
            {methods.map((method) => (
              <option key={method} value={method}>
                {method}
              </option>
            ))}
          </select>
        </label>
      )}
    </>
  );
}
