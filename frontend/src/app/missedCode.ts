import { api, unwrap } from "../api/client";
import { queryClient } from "../api/queries";

/**
 * A page's code is fetched when it is first opened, and a browser never asks again for code that it
 * failed to get. So if the server was away, the page is loaded afresh once it is back.
 */
export async function reloadWhenServerReturns() {
  let wasAway = false;
  await queryClient.fetchQuery({
    queryKey: ["health"],
    queryFn: () => unwrap(api.GET("/api/health")),
    retry: () => {
      wasAway = true;
      return true;
    },
    retryDelay: 1000,
  });
  if (wasAway) location.reload();
}
