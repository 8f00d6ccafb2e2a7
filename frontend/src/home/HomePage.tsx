import "./home.css";
import { useEffect } from "react";
import { useCanControl } from "../api/server";
import { rehearsePlot } from "../plot/plotly";
import { Page } from "../ui";
import { RunList } from "./RunList";
import { Starters } from "./Starters";

export function HomePage() {
  const canControl = useCanControl();
  // Done while the user reads, so that curves appear as soon as a run starts.
  useEffect(() => {
    const timer = setTimeout(rehearsePlot, 300);
    return () => clearTimeout(timer);
  }, []);
  return (
    <div className="home">
      <Page
        title="Watch XCS learn"
        lead="XCS learns a task by trial and error, evolving a population of if–then rules that you can read."
      >
        {canControl && <Starters />}
        <RunList />
      </Page>
    </div>
  );
}
