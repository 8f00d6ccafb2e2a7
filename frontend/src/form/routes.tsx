import { lazy } from "react";
import type { RouteObject } from "react-router";

const NewRunPage = lazy(() => import("./NewRunPage"));

export const routes: RouteObject[] = [{ path: "/new", element: <NewRunPage /> }];
