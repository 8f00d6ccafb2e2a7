import { lazy } from "react";
import type { RouteObject } from "react-router";
import type { NavEntry } from "../app/features";

const GalleryPage = lazy(() => import("./GalleryPage"));
const FigurePage = lazy(() => import("./FigurePage"));

export const routes: RouteObject[] = [
  { path: "/gallery", element: <GalleryPage /> },
  { path: "/gallery/:id", element: <FigurePage /> },
];
export const nav: NavEntry = { label: "Papers", to: "/gallery", order: 2 };
