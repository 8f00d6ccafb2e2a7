import { Button, Notice, plural, useSetUrlState } from "../ui";
import { useOverlaid, type View } from "./view";

/** Says that the address names runs that are not there, which the views leave out. */
export function MissingRuns({ view }: { view: View }) {
  const { present, missing } = useOverlaid(view);
  const setUrl = useSetUrlState();
  if (missing.length === 0) return null;
  return (
    <Notice tone="warn">
      <div className="row">
        Left out: {plural(missing.length, "run")} that this server does not have, or no longer.
        <Button compact className="push" onClick={() => setUrl({ run: present })}>
          Untick
        </Button>
      </div>
    </Notice>
  );
}
