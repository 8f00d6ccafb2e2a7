import "./curves.css";
import { Layers } from "lucide-react";
import { useState } from "react";
import { api, unwrap } from "../api/client";
import { useAnswer } from "../api/useAnswer";
import { Answered, Button, Dialog, Empty, formatDateTime, toggled, useSetUrlState } from "../ui";
import { useOverlaid, type View } from "./view";

const NEWEST_RUNS = 200;

function RunPicker({ view, onClose }: { view: View; onClose: () => void }) {
  const setUrl = useSetUrlState();
  const [picked, setPicked] = useState(useOverlaid(view).present);
  const [grouped, setGrouped] = useState(false);
  const query = { limit: NEWEST_RUNS, grouped };
  const answer = useAnswer({
    queryKey: ["runs", query],
    queryFn: () => unwrap(api.GET("/api/runs", { params: { query } })),
  });
  const { data, stale } = answer;
  const apply = () => {
    // With no variants named, every overlaid run is drawn.
    setUrl({ run: picked, variant: [] });
    onClose();
  };
  return (
    <Dialog title="Runs to overlay" onClose={onClose}>
      <label className="row small">
        <input type="checkbox" checked={grouped} onChange={() => setGrouped(!grouped)} />
        Include the seeds of experiments
      </label>
      <Answered answer={answer} />
      {data?.total === 0 && <Empty title="No runs yet" />}
      <div className="run-picker" aria-busy={stale}>
        {data?.runs.map((run) => (
          <label key={run.id}>
            <input
              type="checkbox"
              checked={picked.includes(run.id)}
              onChange={() => setPicked(toggled(picked, run.id))}
            />
            <span className="truncate">{run.name}</span>
            <span className="small muted">#{run.number}</span>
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
      {open && <RunPicker view={view} onClose={() => setOpen(false)} />}
    </>
  );
}
