import { TriangleAlert } from "lucide-react";
import { useState } from "react";
import { Button, Card, MathSymbol, Notice } from "../../ui";
import { idleIn, type Plan } from "./plan";

type Setting = Plan["settings"][number];

export function isUnasked({ values }: Setting): boolean {
  return values.some((each) => each?.source === "unasked");
}

/** The row of titles tells tasks apart, so what only some kinds of task have is left to it. */
function differs({ path, values }: Setting): boolean {
  const texts = new Set(values.flatMap((each) => each?.text ?? []));
  if (!path.startsWith("environment.")) return values.length > 1;
  return path !== "environment.kind" && texts.size > 1;
}

function SettingRow({ setting, width }: { setting: Setting; width: number }) {
  const { title, symbol, values } = setting;
  return (
    <tr>
      <th scope="row">
        {title} {symbol && <MathSymbol symbol={symbol} />}
      </th>
      {Array.from({ length: width }, (_, place) => values[place % values.length]).map(
        (each, place) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a cell is nothing but its place
          <td key={place} data-source={each?.source}>
            {each?.source === "unasked" && <TriangleAlert role="img" aria-label="Not asked for" />}
            {each?.text || "–"}
          </td>
        ),
      )}
    </tr>
  );
}

/** Each variant's settings as the server has resolved them. */
export function WhatRuns({ plan, stale }: { plan: Plan | undefined; stale: boolean }) {
  const [all, setAll] = useState(false);
  const toggle = (
    <Button compact aria-pressed={all} onClick={() => setAll(!all)}>
      Shared settings too
    </Button>
  );
  if (!plan) {
    return (
      <Card title="What will run">
        <p className="muted">Each variant’s settings are shown here once the spec is valid.</p>
      </Card>
    );
  }
  const { variants, details, settings } = plan;
  const idle = idleIn(plan);
  const isSet = ({ path, values }: Setting) =>
    !idle.includes(path) && values.some((each) => each?.text);
  return (
    <Card title="What will run" actions={toggle}>
      <div className="stack" aria-busy={stale}>
        {settings.some(isUnasked) && (
          <Notice tone="warn">
            You did not ask for the marked differences: they come with a task, a preset or another
            setting. To hold a setting fixed, give it under Base settings.
          </Notice>
        )}
        {plan.warning && <Notice tone="warn">{plan.warning}</Notice>}
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
        <div className="what-runs" tabIndex={0}>
          <table className="table">
            <thead>
              <tr>
                <th scope="col">Variant</th>
                {variants.map((name) => (
                  <th key={name} scope="col">
                    {name}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              <tr>
                <th scope="row">Task</th>
                {details.map(({ task }, place) => (
                  <td key={variants[place]}>{task}</td>
                ))}
              </tr>
              {settings
                .filter((setting) => differs(setting) || (all && isSet(setting)))
                .map((setting) => (
                  <SettingRow key={setting.path} setting={setting} width={variants.length} />
                ))}
            </tbody>
          </table>
        </div>
      </div>
    </Card>
  );
}
