import { useState } from "react";
import { Link } from "react-router";
import type { Schemas } from "../api/client";
import {
  Answered,
  Badge,
  Card,
  ErrorNotice,
  Help,
  Notice,
  Pager,
  usePage,
  useUrlState,
} from "../ui";
import { SettingName, SettingValue } from "./BaseSettings";
import { SeedsDialog } from "./SeedsDialog";
import { Swatch } from "./Swatch";
import { useDrawn, useResults, type View } from "./view";

type Row = Schemas["ResultRow"];

const PAGE_SIZE = 50;
const MOST_SETTING_COLUMNS = 5;
const MOST_FAILURES_LISTED = 5;

function Estimate({ label, cell }: { label: string; cell: Schemas["Cell"] | null }) {
  return (
    <td className="num estimate" data-label={label}>
      {cell?.text ?? "–"}
      <span className="small muted">
        {cell?.interval_text}
        {cell?.p_text && <span data-significant={cell.significant}> {cell.p_text}</span>}
      </span>
    </td>
  );
}

function Reached({ row, onOpen }: { row: Row; onOpen: () => void }) {
  return (
    <td className="num estimate">
      <button type="button" className="seeds-link" title="Show each seed" onClick={onOpen}>
        {row.reached} of {row.seeds}
      </button>
      <span className="small muted">
        {row.unfinished > 0 && `${row.unfinished} unfinished `}
        {row.failures.length > 0 && <Badge tone="bad">{row.failures.length} failed</Badge>}
      </span>
    </td>
  );
}

function Failures({ rows }: { rows: Row[] }) {
  const failures = rows.flatMap((row) => row.failures.map((run) => ({ ...run, name: row.name })));
  if (failures.length === 0) return null;
  return (
    <Notice tone="bad">
      Failed runs are in no average.
      {failures.slice(0, MOST_FAILURES_LISTED).map(({ run_id, name, seed, message }) => (
        <p key={run_id}>
          <Link to={`/runs/${run_id}`}>
            {name}, seed {seed}
          </Link>
          : {message}
        </p>
      ))}
      {failures.length > MOST_FAILURES_LISTED && (
        <p>And {failures.length - MOST_FAILURES_LISTED} more, counted in the table.</p>
      )}
    </Notice>
  );
}

function Choices({ results }: { results: Schemas["Results"] }) {
  const [threshold, setThreshold] = useUrlState("threshold");
  const [typed, setTyped] = useState(threshold);
  const [, setReference] = useUrlState("reference");
  return (
    <>
      <label className="row small muted">
        Threshold
        <input
          className="results-threshold"
          type="number"
          step="any"
          value={typed}
          placeholder={String(results.rows[0]?.threshold ?? "")}
          onChange={({ target }) => {
            setTyped(target.value);
            setThreshold(target.value);
          }}
        />
      </label>
      {results.rows.length > 1 && results.rows.some((row) => row.seeds > 1) && (
        <label className="row small muted">
          Test against
          <select
            className="results-reference"
            value={results.reference ?? ""}
            onChange={({ target }) => setReference(target.value)}
          >
            {results.rows.map(({ name }) => (
              <option key={name} value={name}>
                {name}
              </option>
            ))}
          </select>
        </label>
      )}
    </>
  );
}

export function ResultsTable({ view }: { view: View }) {
  const answer = useResults(view);
  const { data, stale, error } = answer;
  const { drawn, toggle } = useDrawn(view);
  const asked = usePage();
  const [opened, setOpened] = useUrlState("seeds");
  if (!data) return <Answered answer={answer} />;
  if (data.rows.length === 0) return null;

  const pages = Math.ceil(data.rows.length / PAGE_SIZE);
  const page = Math.min(pages, asked);
  const first = (page - 1) * PAGE_SIZE;
  const paths = Object.keys(data.rows[0]?.settings ?? {});
  const inColumns = paths.length <= MOST_SETTING_COLUMNS;
  const help = (
    <Help topic="the results">
      <p>{data.method}</p>
      <p>The tests appear once both variants have ended.</p>
    </Help>
  );

  return (
    <Card title="Results" aside={help} actions={<Choices results={data} />} flush>
      <div className="scroll-x" aria-busy={stale}>
        <table className="table results">
          <thead>
            <tr>
              <th>Variant</th>
              {inColumns &&
                paths.map((path) => (
                  <th key={path} className="results-setting">
                    <SettingName path={path} />
                  </th>
                ))}
              <th className="num">Reached</th>
              <th className="num">Problems to threshold</th>
              <th className="num">Final performance</th>
              <th className="num">Final macroclassifiers</th>
            </tr>
          </thead>
          <tbody>
            {data.rows.slice(first, first + PAGE_SIZE).map((row, place) => (
              <tr key={row.name}>
                <td>
                  <label className="results-name">
                    <input
                      type="checkbox"
                      checked={drawn.includes(row.name)}
                      onChange={() => toggle(row.name)}
                    />
                    <Swatch index={first + place} />
                    {row.name}
                  </label>
                  {!inColumns && (
                    <p className="small muted results-settings">
                      {paths
                        .filter((path) => row.settings[path])
                        .map((path) => (
                          <span key={path} className="truncate">
                            <SettingName path={path} />:{" "}
                            <SettingValue path={path} text={row.settings[path]} />
                          </span>
                        ))}
                    </p>
                  )}
                </td>
                {inColumns &&
                  paths.map((path) => (
                    <td key={path} className="results-setting truncate" title={row.settings[path]}>
                      <SettingValue path={path} text={row.settings[path]} />
                    </td>
                  ))}
                <Reached row={row} onOpen={() => setOpened(row.name)} />
                <Estimate label="Problems" cell={row.problems} />
                <Estimate label="Performance" cell={row.performance} />
                <Estimate label="Rules" cell={row.macroclassifiers} />
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <footer className="results-footer stack" aria-busy={stale}>
        <ErrorNotice error={error} />
        <Failures rows={data.rows} />
        <div className="row small muted">
          <p>Threshold: {data.criterion}. Brackets hold 95% intervals.</p>
          <Pager label="Pages of variants" page={page} pages={pages} />
        </div>
      </footer>
      {opened && <SeedsDialog view={view} variant={opened} onClose={() => setOpened(null)} />}
    </Card>
  );
}
