import type { Schemas } from "../api/client";
import { Badge, type Tone } from "../ui";

type Verdict = Schemas["Judgement"]["verdict"];

const TONES: Record<Verdict, Tone> = {
  "not run": "neutral",
  running: "accent",
  paused: "neutral",
  incomplete: "neutral",
  reproduced: "good",
  "partly reproduced": "warn",
  "not reproduced": "bad",
};

export function VerdictBadge({ verdict }: { verdict: Verdict }) {
  return <Badge tone={TONES[verdict]}>{verdict}</Badge>;
}
