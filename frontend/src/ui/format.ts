const LOCALE = "en-US";
const whole = new Intl.NumberFormat(LOCALE, { maximumFractionDigits: 0 });
const significant = new Intl.NumberFormat(LOCALE, { maximumSignificantDigits: 3 });
const precise = new Intl.NumberFormat(LOCALE, { maximumSignificantDigits: 4 });
const compact = new Intl.NumberFormat(LOCALE, { notation: "compact", maximumSignificantDigits: 3 });
const dateTime = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

type Maybe = number | null | undefined;
const MISSING = "–";

/** 12,345 */
export function formatCount(value: Maybe): string {
  return value == null ? MISSING : whole.format(value);
}

/** 12.3K */
export function formatCompact(value: Maybe): string {
  return value == null ? MISSING : compact.format(value);
}

/** Three significant digits, or exactly `decimals` places so that a column lines up. */
export function formatNumber(value: Maybe, decimals?: number): string {
  if (value == null) return MISSING;
  if (decimals !== undefined) return value.toFixed(decimals);
  if (value !== 0 && Math.abs(value) < 1e-4) return value.toExponential(1);
  return (Math.abs(value) >= 1000 ? whole : significant).format(value);
}

/** Four significant digits, for a number of any size. */
export function formatPrecise(value: Maybe): string {
  if (value == null) return MISSING;
  const size = Math.abs(value);
  if (size !== 0 && (size < 1e-4 || size >= 1e9)) return value.toExponential(3);
  return (size >= 1000 ? whole : precise).format(value);
}

/** 0.995 as 99.5% */
export function formatPercent(share: Maybe, decimals = 1): string {
  return share == null ? MISSING : `${(100 * share).toFixed(decimals)}%`;
}

export function formatDuration(seconds: number): string {
  if (seconds < 1) return "under 1 s";
  if (seconds < 90) return `${Math.round(seconds)} s`;
  if (seconds < 5400) return `${Math.round(seconds / 60)} min`;
  if (seconds < 172_800) return `${(seconds / 3600).toFixed(1)} h`;
  return `${formatCount(seconds / 86_400)} days`;
}

export function formatForecast(seconds: number): string {
  return `${seconds < 1 ? "" : "roughly "}${formatDuration(seconds)}`;
}

export function formatBytes(bytes: number): string {
  if (bytes < 1e6) return `${significant.format(bytes / 1e3)} kB`;
  if (bytes < 1e9) return `${significant.format(bytes / 1e6)} MB`;
  return `${significant.format(bytes / 1e9)} GB`;
}

export function formatDateTime(iso: string): string {
  return dateTime.format(new Date(iso));
}

/** "1 rule", "1,200 rules" */
export function plural(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;
}
