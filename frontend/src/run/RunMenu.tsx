import { useMutation } from "@tanstack/react-query";
import { Copy, GitFork, Layers, ListChecks, Pencil, Plus, Trash2 } from "lucide-react";
import { useState } from "react";
import { useLocation, useNavigate } from "react-router";
import { api, apiUrl } from "../api/client";
import type { DraftSpec } from "../api/runs";
import { ofRun, type Run, useRunChange } from "../api/runs";
import { useCanControl } from "../api/server";
import { editorLink } from "../experiments/api";
import { draftOf, formLink } from "../form/draft";
import { ConfirmDialog, Menu, MenuDownload, MenuItem } from "../ui";
import { ExtendDialog } from "./ExtendDialog";
import { ForkDialog } from "./ForkDialog";
import { RenameDialog } from "./RenameDialog";
import { SettingsDialog } from "./SettingsDialog";

function DeleteDialog({ run, onClose }: { run: Run; onClose: () => void }) {
  const change = useRunChange();
  const navigate = useNavigate();
  const { pathname } = useLocation();
  const remove = () => {
    if (pathname !== "/") navigate("/");
    change.mutate(api.DELETE("/api/runs/{run_id}", ofRun(run.id)));
  };
  return (
    <ConfirmDialog title="Delete this run?" action="Delete" onConfirm={remove} onClose={onClose}>
      “{run.name}” goes for good, with its curves and its rules.
    </ConfirmDialog>
  );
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
  const editCopy = () => openForm((draft) => formLink("/new", draft));
  const repeat = () =>
    openForm(({ name: _, seed: __, ...base }) => editorLink({ name: run.name, base }));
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
