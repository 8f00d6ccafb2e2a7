import { Play } from "lucide-react";
import type { ReactNode } from "react";
import { useStartRun } from "../api/runs";
import { useRunFigure } from "../gallery/api";
import { MultiplexerPicture, SelectionPicture, WoodsPicture } from "./pictures";

// Recorded densely, since the slow start is there to be watched.
const WOODS = { environment: { kind: "woods", map: "woods2" }, record_every: 2 };
const MULTIPLEXER = { environment: { kind: "multiplexer", bits: 11 }, record_every: 10 };

interface StarterProps {
  action: string;
  picture: ReactNode;
  disabled: boolean;
  onClick: () => void;
  children: ReactNode;
}

function Starter({ action, picture, children, ...button }: StarterProps) {
  return (
    <button type="button" className="card starter" {...button}>
      {picture}
      <strong>
        <Play />
        {action}
      </strong>
      <span className="muted">{children}</span>
    </button>
  );
}

export function Starters() {
  const start = useStartRun();
  const lesson = useRunFigure();
  return (
    <div className="starters">
      <Starter
        action="Start Woods2"
        picture={<WoodsPicture />}
        disabled={start.isPending}
        onClick={() => start.mutate(WOODS)}
      >
        An animat, a simple artificial animal, goes from wandering to heading straight for food.
        Begin here.
      </Starter>
      <Starter
        action="Start the 11-multiplexer"
        picture={<MultiplexerPicture />}
        disabled={start.isPending}
        onClick={() => start.mutate(MULTIPLEXER)}
      >
        Three bits point at the one that holds the answer. XCS finds that out, and ignores the rest.
      </Starter>
      <Starter
        action="Start Kharbat's lesson"
        picture={<SelectionPicture />}
        disabled={lesson.isPending}
        onClick={() => lesson.mutate("kharbat-lesson")}
      >
        Can roulette selection keep up with tournament at a low learning rate? Does ν = 20 rescue
        it?
      </Starter>
    </div>
  );
}
