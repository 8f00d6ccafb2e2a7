import { useSyncExternalStore } from "react";

export type Theme = "light" | "dark";

const STORAGE_KEY = "xcs-dashboard-theme";
const SERIES_COLORS = 8;
const root = document.documentElement;
const prefersDark = matchMedia("(prefers-color-scheme: dark)");
export const prefersStill = matchMedia("(prefers-reduced-motion: reduce)");
const listeners = new Set<() => void>();

const systemTheme = (): Theme => (prefersDark.matches ? "dark" : "light");

function applyTheme() {
  root.dataset.theme = localStorage.getItem(STORAGE_KEY) ?? systemTheme();
  for (const listener of listeners) listener();
}

prefersDark.addEventListener("change", applyTheme);
addEventListener("storage", applyTheme);
applyTheme();

/** Choosing the system's own theme goes back to following the system. */
export function setTheme(theme: Theme) {
  if (theme === systemTheme()) localStorage.removeItem(STORAGE_KEY);
  else localStorage.setItem(STORAGE_KEY, theme);
  applyTheme();
}

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function useTheme(): Theme {
  return useSyncExternalStore(subscribe, () => root.dataset.theme as Theme);
}

/** The colour of the nth curve, valid in CSS, in SVG and in a `Plot`. */
export function seriesColor(index: number): string {
  return `var(--series-${(index % SERIES_COLORS) + 1})`;
}

const resolved = new Map<string, string>();

/** Turns `var(--accent)` into `rgb(...)`, for a canvas or Plotly, which cannot read tokens. */
export function resolveColor(color: string, theme: Theme): string {
  const key = `${theme} ${color}`;
  let value = resolved.get(key);
  if (value === undefined) {
    const probe = root.appendChild(document.createElement("i"));
    Object.assign(probe.style, { color, colorScheme: theme });
    value = getComputedStyle(probe).color;
    probe.remove();
    resolved.set(key, value);
  }
  return value;
}
