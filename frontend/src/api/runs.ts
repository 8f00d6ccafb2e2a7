import { useMutation } from "@tanstack/react-query";
import { useNavigate } from "react-router";
import { api, type Schemas, unwrap } from "./client";

export type Run = Schemas["RunView"];
export type Status = Run["status"];

/** A run spec with any part left out, as users write it. The server fills in and checks it. */
export type DraftSpec = Record<string, unknown>;

/** The options that address one run in an `api` call. */
export function ofRun(id: Run["id"]) {
  return { params: { path: { run_id: id } } };
}

/** Starts a run at a pace that can be watched, and opens its page. */
export function useStartRun() {
  const navigate = useNavigate();
  return useMutation({
    mutationFn: (spec: DraftSpec) =>
      unwrap(api.POST("/api/runs", { body: { pace: "auto", ...spec } as never })),
    onSuccess: (run) => navigate(`/runs/${run.id}`),
  });
}
