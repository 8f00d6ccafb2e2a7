import { useQuery } from "@tanstack/react-query";
import { api, unwrap } from "./client";

export function useServer() {
  return useQuery({
    queryKey: ["server"],
    queryFn: () => unwrap(api.GET("/api/server")),
    staleTime: 1000,
    retry: false,
    refetchInterval: ({ state }) =>
      state.error || state.data?.engine === "compiling" ? 1000 : 10_000,
  });
}

/** False behind a read-only link, where everything that starts or changes a run is hidden. */
export function useCanControl(): boolean {
  return useServer().data?.read_only === false;
}
