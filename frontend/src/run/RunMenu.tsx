import { useMutation } from "@tanstack/react-query";
import { Copy, GitFork, Layers, ListChecks, Pencil, Plus, Trash2 } from "lucide-react";
import { useState } from "react";
import { useNavigate } from "react-router";
import { apiUrl } from "../api/client";
import type { DraftSpec, Run } from "../api/runs";
import { useCanControl } from "../api/server";
import { editorLink } from "../experiments/api";
import { draftOf, formLink } from "../form/draft";
import { formatCount, Menu, MenuDownload, MenuItem } from "../ui";
import { DeleteDialog } from "./DeleteDialog";
import { ExtendDialog } from "./ExtendDialog";
import { ForkDialog } from "./ForkDialog";
import { RenameDialog } from "./RenameDialog";
import { SettingsDialog } from "./SettingsDialog";

/** The run's name, unless it was made from its task, seed or fork, which a copy may not share. */
function givenName({ name, environment, parent, variant, seed }: Run): string | undefined {
  const isAutomatic =
    name === environment.title ||
    (parent !== null && name.endsWith(`, fork at ${formatCount(parent.problems)}`)) ||
    (variant !== null && name.endsWith(`, seed ${seed}`));
  return isAutomatic ? undefined : name;
}

const DIALOGS = {
  settings: SettingsDialog,
  rename: RenameDialog,
  extend: ExtendDialog,
  fork: ForkDialog,
  delete: DeleteDialog,
};

export function RunMenu({ run, compact }: { run: Run; compact?: boolean }) {
  const canControl = useCanControl();
  const navigate = useNavigate();
  const [open, setOpen] = useState<keyof typeof DIALOGS>();
  const OpenDialog = open && DIALOGS[open];
  const { mutate: withDraft } = useMutation({ mutationFn: () => draftOf(run.spec) });
  const openForm = (link: (draft: DraftSpec) => string) =>
    withDraft(undefined, { onSuccess: (draft) => navigate(link(draft)) });
  const name = givenName(run);
  const editCopy = () => openForm((draft) => formLink("/new", { ...draft, name }));
  const repeat = () => openForm(({ name: _, seed: __, ...base }) => editorLink({ name, base }));
  const standsAlone = run.group_id === null;
  return (
    <>
      <Menu iconOnly compact={compact} label={`More for ${run.name}`}>
        <MenuItem icon={ListChecks} onClick={() => setOpen("settings")}>
          Settings
        </MenuItem>
        <MenuDownload href={apiUrl(`/api/runs/${run.id}/export`)}>Export to a file</MenuDownload>
        {canControl && (
          <>
            <hr />
            <MenuItem icon={Pencil} onClick={() => setOpen("rename")}>
              Rename
            </MenuItem>
            <MenuItem icon={Plus} disabled={!standsAlone} onClick={() => setOpen("extend")}>
              Run longer
            </MenuItem>
            <MenuItem icon={GitFork} onClick={() => setOpen("fork")}>
              Fork
            </MenuItem>
            <MenuItem icon={Copy} onClick={editCopy}>
              New run with these settings
            </MenuItem>
            <MenuItem icon={Layers} onClick={repeat}>
              Repeat over seeds
            </MenuItem>
            <hr />
            <MenuItem icon={Trash2} disabled={!standsAlone} onClick={() => setOpen("delete")}>
              Delete
            </MenuItem>
          </>
        )}
      </Menu>
      {OpenDialog && <OpenDialog run={run} onClose={() => setOpen(undefined)} />}
    </>
  );
}
