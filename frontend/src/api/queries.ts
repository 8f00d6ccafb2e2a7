import { QueryClient } from "@tanstack/react-query";
import { toast } from "../ui";
import { isRefusal } from "./client";

export const queryClient = new QueryClient({
  defaultOptions: {
    queries: {
      retry: (failures, error) => failures < 3 && !isRefusal(error),
      // Live views ask under a new key many times a second, so unused answers must go quickly.
      gcTime: 2000,
      // The server is usually on this machine, and so within reach with no network.
      networkMode: "always",
    },
    mutations: { networkMode: "always", onError: (error) => toast(error.message) },
  },
});
