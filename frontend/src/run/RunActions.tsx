import { Footprints } from "lucide-react";
import type { Run } from "../api/runs";
import { CopyAs } from "../snippets/CopyAs";
import { LinkButton } from "../ui";
import { useMoment } from "./HistorySlider";
import { RunMenu } from "./RunMenu";

export function RunActions({ run }: { run: Run }) {
  const [at] = useMoment();
  return (
    <>
      <LinkButton
        icon={Footprints}
        to={`/runs/${run.id}/step${at === undefined ? "" : `?at=${at}`}`}
        title="Follow one problem through XCS, stage by stage"
      >
        Step inspector
      </LinkButton>
      <CopyAs run={run.id} />
      <RunMenu run={run} />
    </>
  );
}
