import { Notice } from "../ui";

export function EvenWeights() {
  return (
    <Notice>
      Classes are weighed evenly. Rules name a rare class wherever it is unusually likely, which
      finds more of its rows at the cost of false alarms.
    </Notice>
  );
}
