import { useQueryClient } from "@tanstack/react-query";
import { useEffect } from "react";
import { useNavigate } from "react-router";
import { api, type Schemas, unwrap } from "../api/client";
import { EXPERIMENTS, editionOf, useExperiments } from "../experiments/api";
import { useSingleMutation } from "../ui";

export type Exhibit = Schemas["Exhibit"];

export function ofFigure(id: string) {
  return { params: { path: { figure_id: id } } };
}

export const FIGURES = [EXPERIMENTS, "figures"];

/** Judging figures is costly, so at rest they are asked for only when some experiment changes. */
export function useFollowExperiments() {
  const queries = useQueryClient();
  const editions = useExperiments()
    .data?.map((each) => each.id + editionOf(each))
    .join();
  useEffect(() => {
    if (editions !== undefined)
      queries.invalidateQueries({ queryKey: FIGURES }, { cancelRefetch: false });
  }, [editions, queries]);
}

export function useRunAllFigures() {
  const queries = useQueryClient();
  return useSingleMutation({
    mutationFn: () => unwrap(api.POST("/api/figures/run")),
    onSettled: () => queries.invalidateQueries({ queryKey: [EXPERIMENTS] }),
  });
}

/** Runs a figure at the papers' ten seeds, and opens its page. */
export function useRunFigure() {
  const navigate = useNavigate();
  const queries = useQueryClient();
  return useSingleMutation({
    mutationFn: (id: string) => unwrap(api.POST("/api/figures/{figure_id}/run", ofFigure(id))),
    onSuccess: (_, id) => {
      navigate(`/gallery/${id}`);
      return queries.invalidateQueries({ queryKey: [...FIGURES, id] });
    },
  });
}
