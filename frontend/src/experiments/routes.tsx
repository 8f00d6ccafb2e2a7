import { lazy } from "react";
import type { RouteObject } from "react-router";
import type { NavEntry } from "../app/features";

const ExperimentsPage = lazy(() => import("./ExperimentsPage"));
const NewExperimentPage = lazy(() => import("./editor/NewExperimentPage"));
const ExperimentPage = lazy(() => import("./ExperimentPage"));
const ComparePage = lazy(() => import("./ComparePage"));

export const routes: RouteObject[] = [
  { path: "/experiments", element: <ExperimentsPage /> },
  { path: "/experiments/new", element: <NewExperimentPage /> },
  { path: "/experiments/:id", element: <ExperimentPage /> },
  { path: "/compare", element: <ComparePage /> },
];
export const nav: NavEntry = { label: "Experiments", to: "/experiments", order: 1 };
