import { Badge, type Tone } from "./feedback";

const TONES: Record<string, Tone> = {
  running: "accent",
  paused: "warn",
  finished: "good",
  failed: "bad",
};

export function StatusBadge({ status }: { status: string }) {
  return <Badge tone={TONES[status]}>{status}</Badge>;
}
