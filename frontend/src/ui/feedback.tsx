import { LoaderCircle } from "lucide-react";
import type { ReactNode } from "react";

export type Tone = "neutral" | "accent" | "good" | "warn" | "bad";

interface Toned {
  tone?: Tone;
  children: ReactNode;
}

export function Badge({ tone = "neutral", children }: Toned) {
  return (
    <span className="badge" data-tone={tone}>
      {children}
    </span>
  );
}

export function Notice({ tone = "accent", children }: Toned) {
  return (
    <div className="notice" data-tone={tone} role={tone === "bad" ? "alert" : "status"}>
      {children}
    </div>
  );
}

/** Shows nothing while there is no error, so it can take a query's `error` as it is. */
export function ErrorNotice({ error }: { error: Error | null | undefined }) {
  return error ? <Notice tone="bad">{error.message}</Notice> : null;
}

export function Empty({ title, children }: { title: string; children?: ReactNode }) {
  return (
    <div className="empty">
      <strong>{title}</strong>
      {children}
    </div>
  );
}

export function Loading({ children = "Loading…" }: { children?: ReactNode }) {
  return (
    <div className="empty" role="status">
      <LoaderCircle className="spin" />
      {children}
    </div>
  );
}

export function Progress({ value, max, label }: { value: number; max: number; label: string }) {
  return <progress className="progress" value={value} max={max} aria-label={label} />;
}
