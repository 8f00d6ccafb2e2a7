import "./results.css";
import { Link } from "react-router";
import type { Schemas } from "../api/client";
import { Answered, Card, ErrorNotice, Help, Notice, Pager, usePage, useUrlState } from "../ui";
import { ResultsChoices } from "./ResultsChoices";
import { ResultsGrid } from "./ResultsGrid";
import { SeedsDialog } from "./SeedsDialog";
import { Swatch } from "./Swatch";
import { useDrawn, useResults, type View } from "./view";

const PAGE_SIZE = 50;
const MOST_FAILURES_LISTED = 5;

function Failures({ failures, failures_heading }: Schemas["Content"]) {
  if (failures.length === 0) return null;
  return (
    <Notice tone="bad">
      {failures_heading}
      {failures.slice(0, MOST_FAILURES_LISTED).map(({ run_id, label, message }) => (
        <p key={run_id}>
          <Link to={`/runs/${run_id}`}>{label}</Link>: {message}
        </p>
      ))}
      {failures.length > MOST_FAILURES_LISTED && (
        <p>And {failures.length - MOST_FAILURES_LISTED} more, counted in the table.</p>
      )}
    </Notice>
  );
}

function pageOf(grid: Schemas["Grid"], page: number): Schemas["Grid"] {
  const all = grid.sections.flatMap(({ lines }) => lines);
  const shown = new Set(all.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE));
  const sections = grid.sections
    .map((section) => ({ ...section, lines: section.lines.filter((line) => shown.has(line)) }))
    .filter(({ lines }) => lines.length > 0);
  return { ...grid, sections };
}

export function ResultsTable({ view }: { view: View }) {
  const answer = useResults(view);
  const { data, stale, error } = answer;
  const { drawn, toggle, penOf } = useDrawn(view);
  const asked = usePage();
  const [opened, setOpened] = useUrlState("seeds");
  if (!data) return <Answered answer={answer} />;
  if (data.rows.length === 0) return null;

  const pages = Math.ceil(data.rows.length / PAGE_SIZE);
  const page = Math.min(pages, asked);
  const { variants, ranks } = data.table;
  const help = (
    <Help topic="the results">
      <p>{data.method}</p>
    </Help>
  );
  const tick = ({ name }: Schemas["GridLine"]) => {
    const pen = penOf(name);
    return (
      <label className="results-name">
        <input type="checkbox" checked={drawn.includes(name)} onChange={() => toggle([name])} />
        {pen && <Swatch pen={pen} />}
        {name}
      </label>
    );
  };

  return (
    <>
      <Card
        title={variants.title}
        aside={help}
        actions={<ResultsChoices view={view} results={data} />}
        flush
      >
        <div className="scroll-x" aria-busy={stale}>
          <ResultsGrid
            grid={pageOf(variants, page)}
            name={tick}
            onOpen={({ name }) => setOpened(name)}
          />
        </div>
        <footer className="results-footer stack" aria-busy={stale}>
          <ErrorNotice error={error} />
          {data.table.warning && <Notice tone="warn">{data.table.warning}</Notice>}
          <Failures {...data.table} />
          <div className="row small muted">
            <p>{variants.footnote}</p>
            <Pager label="Pages of variants" page={page} pages={pages} />
          </div>
        </footer>
        {opened && <SeedsDialog view={view} variant={opened} onClose={() => setOpened(null)} />}
      </Card>
      {ranks && (
        <Card title={ranks.title} flush>
          <div aria-busy={stale}>
            <ResultsGrid grid={ranks} />
            <p className="results-footer small muted">{ranks.footnote}</p>
          </div>
        </Card>
      )}
    </>
  );
}
