import { Popover } from "@base-ui/react/popover";
import { CircleHelp } from "lucide-react";
import { type ReactNode, use } from "react";
import { IconButton } from "./Button";
import { DialogElement } from "./Dialog";

/** A question mark that explains `topic` on hover, click or key press. */
export function Help({ topic, children }: { topic: string; children: ReactNode }) {
  const label = `About ${topic}`;
  return (
    <Popover.Root>
      <Popover.Trigger
        openOnHover
        render={<IconButton compact icon={CircleHelp} label={label} title="" />}
      />
      <Popover.Portal container={use(DialogElement)}>
        <Popover.Positioner positionMethod="fixed" sideOffset={4} collisionPadding={8}>
          <Popover.Popup className="popup help stack" aria-label={label}>
            {children}
          </Popover.Popup>
        </Popover.Positioner>
      </Popover.Portal>
    </Popover.Root>
  );
}
