import type { RouteObject } from "react-router";

export interface NavEntry {
  label: string;
  to: string;
  order: number;
  /** The paths of its other pages, if they do not lie under `to`. */
  also?: RegExp;
}

/** Each folder with pages has a `routes.tsx`, so a new feature changes no shared file. */
const features = Object.values(
  import.meta.glob<{ routes: RouteObject[]; nav?: NavEntry }>("../*/routes.tsx", { eager: true }),
);

export const routes = features.flatMap((feature) => feature.routes);

export const navEntries = features
  .flatMap((feature) => feature.nav ?? [])
  .sort((a, b) => a.order - b.order);
