import { useQuery } from "@tanstack/react-query";
import { api, unwrap } from "./client";
import { queryClient } from "./queries";

let lastInstance: string | undefined;

/** A server that has started again may have other plugins, so what it has said is asked again. */
async function fetchServer() {
  const server = await unwrap(api.GET("/api/server"));
  if (lastInstance && lastInstance !== server.instance) {
    void queryClient.invalidateQueries({ predicate: ({ queryKey }) => queryKey[0] !== "server" });
  }
  lastInstance = server.instance;
  return server;
}

export function useServer() {
  return useQuery({
    queryKey: ["server"],
    queryFn: fetchServer,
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
