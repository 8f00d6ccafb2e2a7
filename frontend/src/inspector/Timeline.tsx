import type { Schemas } from "../api/client";
import { actionName, type Info } from "../population/rules";

/** A problem may have thousands of steps, so only those near the current one get a button. */
const REACH = 60;

function reveal(button: HTMLElement | null) {
  button?.scrollIntoView({ block: "nearest", inline: "center" });
}

interface TimelineProps {
  info: Info;
  trace: Schemas["Trace"];
  onPick: (step: number) => void;
}

/** The steps of the explore problem and of the test problem that follows it. GA steps are underlined. */
export function Timeline({ info, trace, onPick }: TimelineProps) {
  const near = trace.steps
    .map((step, index) => ({ ...step, index }))
    .filter(({ index }) => Math.abs(index - trace.step) <= REACH);
  return (
    <div className="timeline">
      {["Explore", "Test"].map((title) => {
        const steps = near.filter(({ explore }) => explore === (title === "Explore"));
        return (
          steps.length > 0 && (
            <div key={title} className="row">
              <span className="small muted">{title}</span>
              {steps.map(({ index, number, action, events }) => {
                const label = `${title} step ${number}: ${[actionName(info, action), ...events].join(", ")}`;
                return (
                  <button
                    key={index}
                    ref={index === trace.step ? reveal : undefined}
                    type="button"
                    className="num"
                    aria-label={label}
                    title={label}
                    aria-current={index === trace.step && "step"}
                    data-ga={events.includes("ga")}
                    onClick={() => onPick(index)}
                  >
                    {number}
                  </button>
                );
              })}
            </div>
          )
        );
      })}
    </div>
  );
}
