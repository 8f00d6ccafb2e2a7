import type { paths } from "../api/schema";
import { Field } from "../ui";

export type FileFormat = NonNullable<paths["/api/tables/preview"]["post"]["parameters"]["query"]>;

export const TABLE_FILES = ".csv,.tsv,.txt,.tab,.data,text/csv,text/tab-separated-values";

const CHOICES = [
  {
    key: "delimiter",
    label: "Delimiter",
    options: { "": "Detect", ",": "Comma", ";": "Semicolon", "\t": "Tab", "|": "Bar" },
  },
  { key: "decimal", label: "Decimal mark", options: { "": "Detect", ".": "2.5", ",": "2,5" } },
  {
    key: "encoding",
    label: "Encoding",
    options: {
      "": "UTF-8",
      "utf-16": "UTF-16",
      "windows-1252": "Windows, Western",
      "windows-1250": "Windows, Central European",
      "mac-roman": "Macintosh",
    },
  },
] as const;

interface FormatFieldsProps {
  format: FileFormat;
  onChange: (format: FileFormat) => void;
  /** Unfold, as when the file could not be read. */
  open: boolean;
}

export function FormatFields({ format, onChange, open }: FormatFieldsProps) {
  const set = (key: keyof FileFormat, value: string) =>
    onChange({ ...format, [key]: value || undefined });
  return (
    <details className="file-format" open={open || Object.keys(format).length > 0}>
      <summary className="muted">File format</summary>
      <div className="fields">
        {CHOICES.map(({ key, label, options }) => (
          <Field key={key} label={label}>
            <select value={format[key] ?? ""} onChange={({ target }) => set(key, target.value)}>
              {Object.entries(options).map(([value, text]) => (
                <option key={value} value={value}>
                  {text}
                </option>
              ))}
            </select>
          </Field>
        ))}
        <Field label="Header line" hint="0 if the columns have no names">
          <input
            type="number"
            min={0}
            placeholder="Detect"
            value={format.header_line ?? ""}
            onChange={({ target }) => set("header_line", target.value)}
          />
        </Field>
      </div>
    </details>
  );
}
