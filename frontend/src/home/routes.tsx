import type { RouteObject } from "react-router";
import type { NavEntry } from "../app/features";
import { HomePage } from "./HomePage";

export const routes: RouteObject[] = [{ path: "/", element: <HomePage /> }];
export const nav: NavEntry = { label: "Runs", to: "/", order: 0, also: /^\/(runs|new)\b/ };
