import { Badge, formatCount } from "../ui";
import type { Column, Use } from "./tableDraft";

const FORMS: Record<Column["form"], string> = {
  number: "Numbers",
  percent: "Percentages",
  money: "Money",
  date: "Dates",
  time: "Times",
};

interface PreviewTableProps {
  columns: Column[];
  /** What the user has chosen. The rest is as the server judged it. */
  uses: ReadonlyMap<string, Use>;
  onUse: (column: Column, use: Use) => void;
}

interface TypeSelectProps {
  column: Column;
  chosen?: Use;
  onUse: PreviewTableProps["onUse"];
}

function TypeSelect({ column, chosen, onUse }: TypeSelectProps) {
  if (column.use === "weight") return <Badge>Row weights</Badge>;
  const isClass = column.use === "class";
  const options = isClass
    ? { numeric: "Number", categorical: "Class", verbatim: "Class as spelt" }
    : {
        numeric: FORMS[column.form],
        categorical: "Categories",
        verbatim: "As spelt",
        id: "ID",
        ignored: "Left out",
      };
  const judged =
    column.problem && column.kind === "numeric" ? "" : isClass ? column.kind : column.use;
  const value = chosen && chosen in options ? chosen : judged;
  return (
    <select
      aria-label={`Read ${column.name} as`}
      aria-invalid={!value}
      value={value}
      onChange={({ target }) => onUse(column, target.value as Use)}
    >
      {!value && <option value="">Choose…</option>}
      {Object.entries(options).map(([use, label]) => (
        <option key={use} value={use}>
          {label}
        </option>
      ))}
    </select>
  );
}

export function PreviewTable({ columns, uses, onUse }: PreviewTableProps) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must take the keyboard
    <section className="scroll-x" aria-label="First rows" tabIndex={0}>
      <table className="table table-preview">
        <thead>
          <tr>
            {columns.map((column) => (
              <th key={column.name} scope="col" data-role={column.use}>
                <strong className="truncate" title={column.name}>
                  {column.name}
                </strong>
                <div className="column-role">
                  <TypeSelect column={column} chosen={uses.get(column.name)} onUse={onUse} />
                </div>
                {formatCount(column.distinct)} distinct
                {column.missing > 0 && ` · ${formatCount(column.missing)} missing`}
                <div className="truncate" title={column.span?.join(" to ")}>
                  {column.span?.join(" to ") ?? "\u00a0"}
                </div>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {[...(columns[0]?.values.keys() ?? [])].map((row) => (
            <tr key={row}>
              {columns.map((column) => (
                <td key={column.name} className="truncate" data-role={column.use}>
                  {column.values[row] || "\u00a0"}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
