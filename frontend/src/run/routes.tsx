import "./run.css";
import type { RouteObject } from "react-router";
import RunPage from "./RunPage";

// Not lazy: nearly every visit leads here, and the first point should follow the click at once.
export const routes: RouteObject[] = [{ path: "/runs/:id", element: <RunPage /> }];
