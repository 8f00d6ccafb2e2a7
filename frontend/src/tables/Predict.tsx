import { skipToken, useMutation } from "@tanstack/react-query";
import { Download } from "lucide-react";
import { type FormEvent, useState } from "react";
import { api, type Schemas, unwrap, upload } from "../api/client";
import type { Run } from "../api/runs";
import { useAnswer } from "../api/useAnswer";
import { usePickedRule } from "../population/rules";
import { useMoment } from "../run/HistorySlider";
import {
  Answered,
  Badge,
  Button,
  downloadAnswer,
  Field,
  FileButton,
  formatPercent,
  Notice,
  plural,
} from "../ui";
import { type FileFormat, FormatFields, TABLE_FILES } from "./FormatFields";

const SHOWN_ROWS = 50;

type Columns = Schemas["Table"]["columns"];

interface Rows {
  file: Blob;
  format: FileFormat;
}

/** The form's values as a file of one row. Its last column keeps an empty row from being skipped. */
function typedRow(form: HTMLFormElement): Rows {
  const fields = [...new FormData(form), ["(typed)", "1"]];
  const line = (part: number) =>
    fields.map((field) => `"${String(field[part]).replaceAll('"', '""')}"`).join(",");
  return {
    file: new Blob([`${line(0)}\n${line(1)}\n`]),
    format: { delimiter: ",", decimal: ".", header_line: 1 },
  };
}

/** A wide table's fields would otherwise hide the answer below them. */
function bringIntoView(list: HTMLElement | null) {
  list?.firstElementChild?.scrollIntoView({ block: "nearest" });
}

function RowFields({ columns }: { columns: Columns }) {
  return (
    <div className="fields row-fields">
      {columns.map((column) => (
        <Field key={column.name} label={column.name}>
          {"categories" in column ? (
            <select name={column.name} defaultValue={column.categories[column.usual]}>
              {column.categories.toSorted().map((name) => (
                <option key={name}>{name}</option>
              ))}
              <option value="">(missing)</option>
            </select>
          ) : (
            <input name={column.name} type="number" step="any" defaultValue={column.usual} />
          )}
        </Field>
      ))}
    </div>
  );
}

function Verdict({ row, showsLine }: { row: Schemas["Prediction"]; showsLine: boolean }) {
  const [, pick] = usePickedRule();
  return (
    <li>
      <div className="row">
        {showsLine && <span className="small muted num">Line {row.line}</span>}
        <Badge tone="accent">{row.predicted}</Badge>
        <span className="small muted">
          {row.rules.length ? "mostly because of" : "is the commonest class. No rule matches."}
        </span>
      </div>
      {row.rules.map(({ id, condition, weight }) => (
        <button key={id} type="button" onClick={() => pick(id)}>
          <span className="num muted" title="Its share of the vote for this class">
            {formatPercent(weight, 0)}
          </span>
          {condition}
        </button>
      ))}
    </li>
  );
}

export function Predict({ run, columns }: { run: Run; columns: Columns }) {
  const [at] = useMoment();
  // The count tells each request from the one before, which may be for the same rows.
  const [{ rows, count }, setAsked] = useState<{ rows?: Rows; count: number }>({ count: 0 });
  const ask = (next?: Rows) => setAsked({ rows: next, count: count + 1 });
  const chosen = rows?.file instanceof File ? rows : undefined;
  const request = ({ file, format }: Rows, limit?: number) => ({
    ...upload(file),
    params: { path: { run_id: run.id }, query: { ...format, at, limit } },
  });
  const predictions = useAnswer({
    queryKey: ["predictions", run.id, at, count],
    queryFn: rows
      ? () => unwrap(api.POST("/api/runs/{run_id}/predictions", request(rows, SHOWN_ROWS)))
      : skipToken,
    staleTime: "static",
    gcTime: 0,
    placeholderData: undefined,
  });
  const save = useMutation({
    mutationFn: (rows: Rows) =>
      downloadAnswer(
        api.POST("/api/runs/{run_id}/predictions.csv", { ...request(rows), parseAs: "blob" }),
      ),
  });
  const predictTyped = (event: FormEvent<HTMLFormElement>) => {
    event.preventDefault();
    ask(typedRow(event.currentTarget));
  };
  const { data, error } = predictions;
  return (
    <div className="stack table-view table-scroll">
      <form className="stack" onSubmit={predictTyped}>
        {!chosen && <RowFields columns={columns} />}
        <div className="row">
          {chosen ? (
            <Button key="back" onClick={() => ask()}>
              Type a row
            </Button>
          ) : (
            <Button type="submit">Predict this row</Button>
          )}
          <FileButton accept={TABLE_FILES} onFile={(file) => ask({ file, format: {} })}>
            Predict a file
          </FileButton>
          {chosen && data && (
            <Button icon={Download} disabled={save.isPending} onClick={() => save.mutate(chosen)}>
              Save {plural(data.total, "prediction")}
            </Button>
          )}
        </div>
      </form>
      {rows && <Answered answer={predictions} />}
      {chosen && (error || Object.keys(chosen.format).length > 0) && (
        <FormatFields
          open
          format={chosen.format}
          onChange={(format) => ask({ ...chosen, format })}
        />
      )}
      {!!data?.notes.length && <Notice tone="warn">{data.notes.join("\n")}</Notice>}
      {data && (
        <ol className="verdicts" aria-label="Predictions" ref={bringIntoView}>
          {data.rows.map((row) => (
            <Verdict key={row.line} row={row} showsLine={chosen !== undefined} />
          ))}
        </ol>
      )}
      {data && data.total > SHOWN_ROWS && (
        <p className="small muted">
          These are the first {SHOWN_ROWS}. The saved file has them all.
        </p>
      )}
    </div>
  );
}
