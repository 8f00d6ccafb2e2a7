import type { ReactNode } from "react";
import type { Schemas } from "../api/client";
import { Badge, MathSymbol } from "../ui";

type Line = Schemas["GridLine"];

interface EntryProps {
  heading: Schemas["Heading"];
  entry?: Schemas["Entry"];
  /** Makes the entry the way to each seed. */
  onOpen?: () => void;
}

function Entry({ heading, entry, onOpen }: EntryProps) {
  return (
    <td className="num estimate" data-key={heading.key} data-label={heading.short}>
      {onOpen ? (
        <button type="button" className="bare seeds-link" title="Show each seed" onClick={onOpen}>
          {entry?.text}
        </button>
      ) : (
        entry?.text
      )}
      <p className="small muted">{entry?.interval}</p>
      <p className="small muted results-notes">
        {entry?.notes.map(({ text, tone }) => (
          <span key={text} data-note={tone}>
            {tone === "bad" ? <Badge tone="bad">{text}</Badge> : text}{" "}
          </span>
        ))}
      </p>
    </td>
  );
}

function Settings({ settings }: { settings: Schemas["ShownSetting"][] }) {
  return settings.map(({ title, symbol, value }) => (
    <span key={title} className="results-setting truncate small muted" title={`${title}: ${value}`}>
      {symbol ? <MathSymbol symbol={symbol} /> : title}: {value}
    </span>
  ));
}

interface GridProps {
  grid: Schemas["Grid"];
  /** What stands for a line's name. */
  name?: (line: Line) => ReactNode;
  onOpen?: (line: Line) => void;
}

export function ResultsGrid({ grid, name = (line) => line.name, onOpen }: GridProps) {
  const { name_heading, headings, sections } = grid;
  return (
    <table className="table results">
      <thead>
        <tr>
          <th>{name_heading}</th>
          {headings.map(({ key, title }) => (
            <th key={key} className="num">
              {title}
            </th>
          ))}
        </tr>
      </thead>
      {sections.map(({ title, settings, lines }) => (
        <tbody key={title}>
          {title && (
            <tr className="results-task">
              <th scope="rowgroup" colSpan={1 + headings.length}>
                <div className="results-settings">
                  {title} <Settings settings={settings} />
                </div>
              </th>
            </tr>
          )}
          {lines.map((line) => (
            <tr key={line.name}>
              <td>
                {name(line)}
                <p className="small muted">{line.role}</p>
                <p className="results-settings">
                  <Settings settings={line.settings} />
                </p>
              </td>
              {headings.map((heading) => (
                <Entry
                  key={heading.key}
                  heading={heading}
                  entry={line.entries[heading.key]}
                  onOpen={onOpen && heading.key === "reached" ? () => onOpen(line) : undefined}
                />
              ))}
            </tr>
          ))}
        </tbody>
      ))}
    </table>
  );
}
