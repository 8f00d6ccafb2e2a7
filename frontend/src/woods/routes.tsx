import { lazy } from "react";
import type { RouteObject } from "react-router";
import type { NavEntry } from "../app/features";

const MapEditorPage = lazy(() => import("./MapEditorPage"));

export const routes: RouteObject[] = [{ path: "/maps", element: <MapEditorPage /> }];
export const nav: NavEntry = { label: "Maps", to: "/maps", order: 3 };
