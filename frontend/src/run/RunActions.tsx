import { Footprints } from "lucide-react";
import { useLocation } from "react-router";
import type { Run } from "../api/runs";
import { CopyAs } from "../snippets/CopyAs";
import { LinkButton } from "../ui";
import { RunMenu } from "./RunMenu";

export function RunActions({ run }: { run: Run }) {
  const { search } = useLocation();
  return (
    <>
      <LinkButton
        icon={Footprints}
        to={{ pathname: `/runs/${run.id}/step`, search }}
        title="Follow one problem through XCS, stage by stage"
      >
        Step inspector
      </LinkButton>
      <CopyAs run={run.id} />
      <RunMenu run={run} />
    </>
  );
}
