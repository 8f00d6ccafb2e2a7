import { Card, Empty, Page } from "../ui";
import { ExportMenu } from "./ExportMenu";
import { MeanCurves } from "./MeanCurves";
import { OverlayButton } from "./OverlayButton";
import { ResultsTable } from "./ResultsTable";
import { useView } from "./view";

export default function ComparePage() {
  const view = useView();
  const any = view.curves.run.length > 0;
  const actions = (
    <>
      <OverlayButton view={view} />
      {any && <ExportMenu view={view} />}
    </>
  );
  return (
    <Page
      title="Compare runs"
      lead="Single runs differ by chance. An experiment compares settings over many seeds."
      actions={actions}
    >
      {any ? (
        <>
          <MeanCurves view={view} />
          <ResultsTable view={view} />
        </>
      ) : (
        <Card>
          <Empty title="No runs chosen">Pick some with “Overlay runs”.</Empty>
        </Card>
      )}
    </Page>
  );
}
