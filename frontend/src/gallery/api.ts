import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useNavigate } from "react-router";
import { api, type Schemas, unwrap } from "../api/client";
import { EXPERIMENTS } from "../experiments/api";

export type Exhibit = Schemas["Exhibit"];

export function ofFigure(id: string) {
  return { params: { path: { figure_id: id } } };
}

/** Runs a figure at the papers' ten seeds, and opens its page. */
export function useRunFigure() {
  const navigate = useNavigate();
  const queries = useQueryClient();
  return useMutation({
    mutationFn: (id: string) => unwrap(api.POST("/api/figures/{figure_id}/run", ofFigure(id))),
    onSuccess: (_, id) => {
      navigate(`/gallery/${id}`);
      return queries.invalidateQueries({ queryKey: [EXPERIMENTS, "figures", id] });
    },
  });
}
