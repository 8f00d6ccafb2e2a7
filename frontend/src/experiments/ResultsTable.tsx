import { useState } from "react";
import { Link } from "react-router";
import type { Schemas } from "../api/client";
import {
  Answered,
  Badge,
  Card,
  ErrorNotice,
  Help,
  MathSymbol,
  Notice,
  Pager,
  usePage,
  useUrlState,
} from "../ui";
import { SeedsDialog } from "./SeedsDialog";
import { Swatch } from "./Swatch";
import { useDrawn, useResults, type View } from "./view";

const PAGE_SIZE = 50;
const MOST_SETTING_COLUMNS = 5;
const MOST_FAILURES_LISTED = 5;

interface EntryProps {
  label: string;
  entry?: Schemas["Entry"];
  /** Makes the entry the way to each seed. */
  onOpen?: () => void;
}

function Entry({ label, entry, onOpen }: EntryProps) {
  return (
    <td className="num estimate" data-label={onOpen ? undefined : label}>
      {onOpen ? (
        <button type="button" className="seeds-link" title="Show each seed" onClick={onOpen}>
          {entry?.text}
        </button>
      ) : (
        entry?.text
      )}
      <span className="small muted">
        {entry?.notes.map(({ text, tone }) => (
          <span key={text} data-note={tone}>
            {" "}
            {tone === "bad" ? <Badge tone="bad">{text}</Badge> : text}
          </span>
        ))}
      </span>
    </td>
  );
}

function SettingHeading({ heading: { title, short } }: { heading: Schemas["Heading"] }) {
  return <span title={title}>{short === title ? title : <MathSymbol symbol={short} />}</span>;
}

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
  const { table } = data;
  const inColumns = table.settings.length <= MOST_SETTING_COLUMNS;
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
              <th>{table.name_heading}</th>
              {inColumns &&
                table.settings.map((heading) => (
                  <th key={heading.key} className="results-setting">
                    <SettingHeading heading={heading} />
                  </th>
                ))}
              {table.headings.map(({ key, title }) => (
                <th key={key} className="num">
                  {title}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {table.lines.slice(first, first + PAGE_SIZE).map(({ name, pen, settings, entries }) => (
              <tr key={name}>
                <td>
                  <label className="results-name">
                    <input
                      type="checkbox"
                      checked={drawn.includes(name)}
                      onChange={() => toggle(name)}
                    />
                    <Swatch pen={pen} />
                    {name}
                  </label>
                  {!inColumns && (
                    <p className="small muted results-settings">
                      {table.settings
                        .filter(({ key }) => settings[key])
                        .map((heading) => (
                          <span key={heading.key} className="truncate">
                            <SettingHeading heading={heading} />: {settings[heading.key]}
                          </span>
                        ))}
                    </p>
                  )}
                </td>
                {inColumns &&
                  table.settings.map(({ key }) => (
                    <td key={key} className="results-setting truncate" title={settings[key]}>
                      {settings[key] || "–"}
                    </td>
                  ))}
                {table.headings.map(({ key, short }) => (
                  <Entry
                    key={key}
                    label={short}
                    entry={entries[key]}
                    onOpen={key === "reached" ? () => setOpened(name) : undefined}
                  />
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <footer className="results-footer stack" aria-busy={stale}>
        <ErrorNotice error={error} />
        <Failures {...table} />
        <div className="row small muted">
          <p>{table.footnote}</p>
          <Pager label="Pages of variants" page={page} pages={pages} />
        </div>
      </footer>
      {opened && <SeedsDialog view={view} variant={opened} onClose={() => setOpened(null)} />}
    </Card>
  );
}
