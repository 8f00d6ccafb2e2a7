import type { Run } from "../api/runs";
import { Card, Help } from "../ui";
import { Regions } from "./Regions";

export function RegionsView({ run }: { run: Run }) {
  const help = (
    <Help topic="rules as rectangles">
      <p>
        A rule matches the inputs inside its rectangle. These are the fittest rules that expect
        their answer to be right, each in that answer's colour. The fitter, the stronger.
      </p>
      <p>The dots are example inputs, in the colour of their true answer.</p>
    </Help>
  );
  return (
    <Card className="environment" title="Rules as rectangles" aside={help}>
      <Regions run={run} />
    </Card>
  );
}
