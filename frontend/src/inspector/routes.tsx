import { lazy } from "react";
import type { RouteObject } from "react-router";

const StepPage = lazy(() => import("./StepPage"));

export const routes: RouteObject[] = [{ path: "/runs/:id/step", element: <StepPage /> }];
