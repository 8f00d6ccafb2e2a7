import { api, unwrap, upload } from "../api/client";
import type { paths } from "../api/schema";
import { useAnswer } from "../api/useAnswer";
import { Field } from "../ui";

type Query = NonNullable<paths["/api/tables/preview"]["post"]["parameters"]["query"]>;
export type FileFormat = Pick<Query, Choice["key"] | "header_line" | "missing" | "sheet">;

export const TABLE_FILES =
  ".csv,.tsv,.txt,.tab,.data,.xlsx,.xlsm,.xls,.ods,.arff,text/csv,text/tab-separated-values";
const WORKBOOK = /\.(xls[xmb]?|ods)$/i;

const OF_VALUES = [
  {
    key: "decimal",
    label: "Decimal mark",
    options: { "": "Detect", ".": "Point: 2.5", ",": "Comma: 2,5" },
  },
  {
    key: "date_order",
    label: "Date order",
    options: { "": "Detect", dmy: "Day first", mdy: "Month first", ymd: "Year first" },
  },
] as const;
const OF_TEXT = [
  {
    key: "delimiter",
    label: "Delimiter",
    options: {
      "": "Detect",
      ",": "Comma",
      ";": "Semicolon",
      "\t": "Tab",
      "|": "Bar",
      " ": "Space",
    },
  },
  {
    key: "encoding",
    label: "Encoding",
    options: {
      "": "UTF-8",
      "utf-16": "UTF-16",
      "windows-1252": "Windows, Western",
      "windows-1250": "Windows, Central European",
      "windows-1251": "Windows, Cyrillic",
      gb18030: "Windows, Simplified Chinese",
      cp932: "Windows, Japanese",
      "mac-roman": "Macintosh",
    },
  },
  { key: "quotes", label: "Quotes", options: { "": "Enclose values", false: "Plain text" } },
  { key: "skip_ragged", label: "Ragged rows", options: { "": "Refused", true: "Skipped" } },
] as const;
type Choice = (typeof OF_VALUES | typeof OF_TEXT)[number];

interface FormatFieldsProps {
  file: File;
  format: FileFormat;
  onChange: (format: FileFormat) => void;
  /** Unfold, as when the file could not be read. */
  open: boolean;
}

export function FormatFields({ file, format, onChange, open }: FormatFieldsProps) {
  const { data: sheets = [] } = useAnswer({
    queryKey: ["sheets", file.name, file.size, file.lastModified],
    queryFn: ({ signal }) => unwrap(api.POST("/api/tables/sheets", { ...upload(file), signal })),
    enabled: WORKBOOK.test(file.name),
    staleTime: "static",
    placeholderData: undefined,
  });
  const set = (key: keyof FileFormat, value: string | string[]) =>
    onChange({ ...format, [key]: value.length ? value : undefined });
  const setMissing = (text: string) =>
    set(
      "missing",
      text.split(",").flatMap((part) => part.trim() || []),
    );
  const isOpen = open || sheets.length > 1 || Object.keys(format).length > 0;
  return (
    <details className="file-format" open={isOpen}>
      <summary className="muted">File format</summary>
      <div className="fields">
        {(sheets.length > 1 || format.sheet) && (
          <Field label="Sheet">
            <select
              value={format.sheet ?? ""}
              onChange={({ target }) => set("sheet", target.value)}
            >
              <option value="">Detect</option>
              {sheets.map((name) => (
                <option key={name} value={name}>
                  {name}
                </option>
              ))}
            </select>
          </Field>
        )}
        <Field label="Header line" hint="0 if the columns have no names">
          <input
            type="number"
            min={0}
            placeholder="Detect"
            value={format.header_line ?? ""}
            onChange={({ target }) => set("header_line", target.value)}
          />
        </Field>
        {[...OF_VALUES, ...(sheets.length ? [] : OF_TEXT)].map(({ key, label, options }) => (
          <Field key={key} label={label}>
            <select
              value={`${format[key] ?? ""}`}
              onChange={({ target }) => set(key, target.value)}
            >
              {Object.entries(options).map(([value, text]) => (
                <option key={value} value={value}>
                  {text}
                </option>
              ))}
            </select>
          </Field>
        ))}
        <Field label="Also missing" hint="Such as -999, unknown">
          <input
            defaultValue={format.missing?.join(", ")}
            onBlur={({ target }) =>
              target.value !== (format.missing ?? []).join(", ") && setMissing(target.value)
            }
            onKeyDown={({ key, currentTarget }) =>
              key === "Enter" && setMissing(currentTarget.value)
            }
          />
        </Field>
      </div>
    </details>
  );
}
