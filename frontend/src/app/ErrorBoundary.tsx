import { Component, type ReactNode } from "react";
import { useServer } from "../api/server";
import { Button, Empty } from "../ui";

function Fault({ error }: { error: Error }) {
  // Reloading while the server is away would leave only the browser's own error page.
  const isAway = useServer().isError;
  return (
    <Empty title="This view could not be shown">
      <p>{isAway ? "It needs the server." : error.message}</p>
      {!isAway && <Button onClick={() => location.reload()}>Reload</Button>}
    </Empty>
  );
}

/** Keeps a fault in one view from blanking the whole page. */
export class ErrorBoundary extends Component<{ children: ReactNode }, { error?: Error }> {
  state: { error?: Error } = {};

  static getDerivedStateFromError(error: Error) {
    return { error };
  }

  render() {
    return this.state.error ? <Fault error={this.state.error} /> : this.props.children;
  }
}
