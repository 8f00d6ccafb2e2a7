import { lazy } from "react";
import type { RouteObject } from "react-router";
import type { NavEntry } from "../app/features";

const TablesPage = lazy(() => import("./TablesPage"));

export const routes: RouteObject[] = [{ path: "/tables", element: <TablesPage /> }];
export const nav: NavEntry = { label: "Tables", to: "/tables", order: 4 };
