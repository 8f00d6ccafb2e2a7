import { useQueryClient } from "@tanstack/react-query";
import { Copy, Pencil, Plus, Trash2 } from "lucide-react";
import { useState } from "react";
import { useNavigate } from "react-router";
import { api, unwrap } from "../api/client";
import { useCanControl } from "../api/server";
import { type Labels, LabelsDialog } from "../run/RenameDialog";
import { ConfirmDialog, Menu, MenuItem, plural } from "../ui";
import { EXPERIMENTS, type Experiment, ofExperiment, useExperimentChange } from "./api";
import { editorLinkKeepingFolds } from "./editor/keptFolds";

export function ExperimentMenu({ experiment }: { experiment: Experiment }) {
  const [open, setOpen] = useState<"rename" | "delete">();
  const navigate = useNavigate();
  const change = useExperimentChange();
  const queries = useQueryClient();
  if (!useCanControl()) return null;

  const address = ofExperiment(experiment.id);
  const close = () => setOpen(undefined);
  const rename = async (body: Partial<Labels>) => {
    await unwrap(api.PATCH("/api/experiments/{experiment_id}", { ...address, body }));
    await queries.invalidateQueries({ queryKey: [EXPERIMENTS] });
  };
  const edit = async (more = "") =>
    navigate((await editorLinkKeepingFolds(experiment.spec)) + more);
  const remove = () => {
    // Leave first, or this page's live views would ask for what has gone.
    navigate("/experiments");
    change.mutate(api.DELETE("/api/experiments/{experiment_id}", address));
  };
  return (
    <>
      <Menu iconOnly label="More for this experiment">
        <MenuItem icon={Pencil} onClick={() => setOpen("rename")}>
          Rename
        </MenuItem>
        <MenuItem icon={Plus} onClick={() => edit(`&grow=${experiment.id}`)}>
          Add seeds or variants
        </MenuItem>
        <MenuItem icon={Copy} onClick={() => edit()}>
          Edit a copy
        </MenuItem>
        <hr />
        <MenuItem icon={Trash2} onClick={() => setOpen("delete")}>
          Delete
        </MenuItem>
      </Menu>
      {open === "rename" && <LabelsDialog labels={experiment} save={rename} onClose={close} />}
      {open === "delete" && (
        <ConfirmDialog
          title="Delete this experiment?"
          action="Delete"
          onConfirm={remove}
          onClose={close}
        >
          <p>
            “{experiment.name}” goes for good, with its {plural(experiment.runs, "run")}.
          </p>
        </ConfirmDialog>
      )}
    </>
  );
}
