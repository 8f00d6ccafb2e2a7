import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useNavigate } from "react-router";
import { useSingleMutation } from "../ui";
import { api, type Call, type Schemas, unwrap } from "./client";

export type Run = Schemas["RunView"];
export type Status = Run["status"];

/** A run spec with any part left out, as users write it. The server fills in and checks it. */
export type DraftSpec = Record<string, unknown>;

/** The options that address one run in an `api` call. */
export function ofRun(id: Run["id"]) {
  return { params: { path: { run_id: id } } };
}

export function runQuery(id: Run["id"]) {
  return {
    queryKey: ["runs", id],
    queryFn: () => unwrap(api.GET("/api/runs/{run_id}", ofRun(id))),
  };
}

/** Starts a run at a pace that can be watched, and opens its page. */
export function useStartRun() {
  const navigate = useNavigate();
  const queries = useQueryClient();
  return useSingleMutation({
    mutationFn: (spec: DraftSpec) =>
      unwrap(api.POST("/api/runs", { body: { pace: "auto", ...spec } as never })),
    onSuccess: (run) => {
      queries.setQueryData(["runs", run.id], run);
      navigate(`/runs/${run.id}`, { state: { isNewRun: true } });
    },
  });
}

export function isActive(run: Pick<Run, "status">): boolean {
  return run.status === "running" || run.status === "queued";
}

/** Sends a call that changes a run, and then refreshes whatever shows runs. */
export function useRunChange() {
  const queries = useQueryClient();
  return useMutation({
    mutationFn: (call: Call) => unwrap(call),
    onSuccess: () => void queries.invalidateQueries({ queryKey: ["runs"] }),
  });
}
