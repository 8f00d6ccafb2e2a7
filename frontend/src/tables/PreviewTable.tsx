import type { Schemas } from "../api/client";
import { Badge, formatCount } from "../ui";

export type Column = Schemas["ColumnPreview"];
export type Use = Column["kind"] | "ignored";

interface PreviewTableProps {
  columns: Column[];
  classColumn: string;
  roleOf: (column: Column) => Use;
  onRole: (column: Column, use: Use) => void;
}

export function PreviewTable({ columns, classColumn, roleOf, onRole }: PreviewTableProps) {
  const looks = columns.map((column) => ({
    column,
    role: column.name === classColumn ? ("class" as const) : roleOf(column),
  }));
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must take the keyboard
    <section className="scroll-x" aria-label="First rows" tabIndex={0}>
      <table className="table table-preview">
        <thead>
          <tr>
            {looks.map(({ column, role }) => (
              <th key={column.name} scope="col" data-role={role}>
                <strong className="truncate" title={column.name}>
                  {column.name}
                </strong>
                <div className="column-role">
                  {role === "class" ? (
                    <Badge tone="accent">Class</Badge>
                  ) : (
                    <select
                      aria-label={`Read ${column.name} as`}
                      aria-invalid={role === "numeric" && column.problem !== null}
                      disabled={column.useless !== null}
                      value={role}
                      onChange={({ target }) => onRole(column, target.value as Use)}
                    >
                      {column.kind === "numeric" && <option value="numeric">Numbers</option>}
                      <option value="categorical">Categories</option>
                      <option value="ignored">Left out</option>
                    </select>
                  )}
                </div>
                {formatCount(column.distinct)} distinct
                {column.missing > 0 && ` · ${formatCount(column.missing)} missing`}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {[...(columns[0]?.values.keys() ?? [])].map((row) => (
            <tr key={row}>
              {looks.map(({ column, role }) => (
                <td key={column.name} className="truncate" data-role={role}>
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
