import type { Schemas } from "../api/client";
import { Frame } from "../regions/Frame";
import { point, Sheet, scaleOver } from "./drawing";

/** A dot for each case. The axes follow the actual values, so that only the dots move. */
export function Agreement({ fit }: { fit: Schemas["Agreement"] }) {
  const { target, actual, predicted, picked } = fit;
  const across = scaleOver(`Actual ${target}`, actual);
  const within = (value: number) => Math.min(1, Math.max(0, across.place(value)));
  const dots = actual.map((value, n) => `M${point(within(value), within(predicted[n] ?? 0))}h0`);
  const up = { ...across, name: `Predicted ${target}` };
  return (
    <Frame x={across} y={up} label="Predicted against actual">
      <Sheet>
        <path className="fit-diagonal" d={`M${point(0, 0)}L${point(1, 1)}`} />
        {dots.map((dot, n) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: the cases never change
          <path key={n} className="fit-dot" d={dot} />
        ))}
        <path className="fit-dot picked-dots" d={picked.map((n) => dots[n]).join("")} />
      </Sheet>
    </Frame>
  );
}
