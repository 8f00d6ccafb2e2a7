import { QueryClient } from "@tanstack/react-query";
import { toast } from "../ui";
import { ApiError } from "./client";

/** A refusal will only be repeated, but a server that is away may come back. */
function isPassing(error: Error) {
  return error instanceof ApiError && (error.status === 0 || error.status > 500);
}

export const queryClient = new QueryClient({
  defaultOptions: {
    queries: {
      retry: (failures, error) => failures < 3 && isPassing(error),
      // Live views ask under a new key many times a second, so unused answers must go quickly.
      gcTime: 2000,
      // The server is usually on this machine, and so within reach with no network.
      networkMode: "always",
    },
    mutations: { networkMode: "always", onError: (error) => toast(error.message, "bad") },
  },
});
