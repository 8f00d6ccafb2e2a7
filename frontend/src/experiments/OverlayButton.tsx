import { useQuery } from "@tanstack/react-query";
import { Layers } from "lucide-react";
import { useState } from "react";
import { api, unwrap } from "../api/client";
import {
  Button,
  Dialog,
  Empty,
  ErrorNotice,
  formatDateTime,
  Loading,
  toggled,
  useSetUrlState,
} from "../ui";
import type { View } from "./view";

const NEWEST_RUNS = 200;

function RunPicker({ chosen, onClose }: { chosen: string[]; onClose: () => void }) {
  const setUrl = useSetUrlState();
  const [picked, setPicked] = useState(chosen);
  const [grouped, setGrouped] = useState(false);
  const query = { limit: NEWEST_RUNS, grouped };
  const { data, error } = useQuery({
    queryKey: ["runs", query],
    queryFn: () => unwrap(api.GET("/api/runs", { params: { query } })),
  });
  const apply = () => {
    // The other two may name a run that is no longer there.
    setUrl({ run: picked, variant: [], reference: [] });
    onClose();
  };
  return (
    <Dialog title="Runs to overlay" onClose={onClose}>
      <label className="row small">
        <input type="checkbox" checked={grouped} onChange={() => setGrouped(!grouped)} />
        Include the seeds of experiments
      </label>
      {!data && (error ? <ErrorNotice error={error} /> : <Loading />)}
      {data?.total === 0 && <Empty title="No runs yet" />}
      <div className="run-picker">
        {data?.runs.map((run) => (
          <label key={run.id}>
            <input
              type="checkbox"
              checked={picked.includes(run.id)}
              onChange={() => setPicked(toggled(picked, run.id))}
            />
            <span className="truncate">{run.name}</span>
            <span className="push small muted">{formatDateTime(run.created_at)}</span>
          </label>
        ))}
      </div>
      <div className="row">
        <Button disabled={picked.length === 0} onClick={() => setPicked([])}>
          Clear
        </Button>
        <Button className="push" variant="primary" onClick={apply}>
          Show {picked.length}
        </Button>
      </div>
    </Dialog>
  );
}

export function OverlayButton({ view }: { view: View }) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button icon={Layers} onClick={() => setOpen(true)}>
        Overlay runs
      </Button>
      {open && <RunPicker chosen={view.curves.run} onClose={() => setOpen(false)} />}
    </>
  );
}
