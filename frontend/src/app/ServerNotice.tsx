import { isRefusal } from "../api/client";
import { useServer } from "../api/server";
import type { Tone } from "../ui";

function useTrouble(): [Tone, string] | undefined {
  const { data, error } = useServer();
  if (isRefusal(error)) return ["bad", error.message];
  if (error)
    return [
      "bad",
      "The server cannot be reached. Runs are kept, and this page goes on when it is back.",
    ];
  if (data?.message) return ["bad", data.message];
  if (data?.engine === "compiling") {
    return [
      "accent",
      "Preparing the engine, which takes longer the first time. Runs start when it is ready.",
    ];
  }
}

/** What holds for every page: the engine compiles, the disk is full, the server is away. */
export function ServerNotice() {
  const [tone, message] = useTrouble() ?? [];
  return (
    <div role="status" className="server-notice" data-tone={tone}>
      {message}
    </div>
  );
}
