import { apiUrl, type Schemas } from "../api/client";

export type Columns = Record<string, number[]>;
type Summary = Omit<Schemas["RunView"], "spec" | "environment" | "parent" | "from_spec">;
type Message =
  { type: "metrics"; metrics: Columns } | { type: "progress"; run: Summary } | { type: "status" };

export interface Live {
  curves: Columns;
  summary?: Summary;
  connection: "opening" | "open" | "lost" | "gone";
}

/** The server thins the history to this many points, and sends them in one message. */
export const POINTS_DRAWN = 2000;
/** Past this many, the history is fetched again, thinned, so that memory stays flat. */
const POINTS_HELD = 1.5 * POINTS_DRAWN;
const RUN_IS_GONE = 4404;
const RETRY_MS = 1000;

export function joinColumns(earlier: Columns, later: Columns): Columns {
  const entries = Object.entries(later);
  return Object.fromEntries(
    entries.map(([name, values]) => [name, (earlier[name] ?? []).concat(values)]),
  );
}

/** Reports a run's curves and progress at each change, until the returned function is called. */
export function followRun(id: string, columns: string[], report: (live: Partial<Live>) => void) {
  let socket: WebSocket;
  let retry: number | undefined;

  function hangUp() {
    clearTimeout(retry);
    socket.onmessage = null;
    socket.onclose = null;
    // Closing a socket that is still opening would be logged as an error.
    const leaving = socket;
    if (leaving.readyState === WebSocket.CONNECTING) leaving.onopen = () => leaving.close();
    else leaving.close();
  }

  // Each connection starts from the whole history, so no break can leave a gap or a repeat.
  function connect() {
    const query = { progress: true, max_points: POINTS_DRAWN, columns };
    let curves: Columns = {};
    socket = new WebSocket(apiUrl(`/api/runs/${id}/stream`, query).replace(/^http/, "ws"));
    socket.onmessage = ({ data }) => {
      const message: Message = JSON.parse(data);
      if (message.type === "metrics") curves = joinColumns(curves, message.metrics);
      if (message.type !== "progress") return;
      report({ curves, summary: message.run, connection: "open" });
      if ((curves.problems?.length ?? 0) > POINTS_HELD) {
        hangUp();
        connect();
      }
    };
    socket.onclose = ({ code }) => {
      report({ connection: code === RUN_IS_GONE ? "gone" : "lost" });
      if (code !== RUN_IS_GONE) retry = setTimeout(connect, RETRY_MS);
    };
  }

  connect();
  return hangUp;
}
