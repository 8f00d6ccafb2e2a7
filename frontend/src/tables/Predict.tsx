import { skipToken, useMutation } from "@tanstack/react-query";
import { Download, RefreshCw } from "lucide-react";
import { type FormEvent, useState } from "react";
import { api, type Schemas, unwrap, upload } from "../api/client";
import type { Run } from "../api/runs";
import { useAnswer } from "../api/useAnswer";
import { useMoment } from "../run/HistorySlider";
import {
  Answered,
  Button,
  downloadAnswer,
  Field,
  FileButton,
  formatCount,
  Notice,
  plural,
} from "../ui";
import { useDecider } from "./Decider";
import { type FileFormat, FormatFields, TABLE_FILES } from "./FormatFields";
import { asCell, ValueField } from "./ValueField";
import { Verdict } from "./Verdict";

const SHOWN_ROWS = 50;

type Columns = Schemas["Table"]["columns"];

interface Rows {
  file: Blob;
  format: FileFormat;
}

/** The form's values as a file of one row. Its last column keeps an empty row from being skipped. */
function typedRow(form: HTMLFormElement, columns: Columns): Rows {
  const typed = new FormData(form);
  const cells = columns.map((column) => [column.name, asCell(column, `${typed.get(column.name)}`)]);
  const fields = [...cells, ["(typed)", "1"]];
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
      {columns.map((column) =>
        "categories" in column ? (
          <Field key={column.name} label={column.name}>
            <select name={column.name} defaultValue={column.categories[column.usual]}>
              {column.categories.toSorted().map((name) => (
                <option key={name}>{name}</option>
              ))}
              <option value="">(missing)</option>
            </select>
          </Field>
        ) : (
          <ValueField key={column.name} column={column} />
        ),
      )}
    </div>
  );
}

function rowLabel({ line, id }: Schemas["Prediction"], idColumn: string | null) {
  return idColumn === null ? `Line ${line}` : `${idColumn} ${id}`;
}

export function Predict({ run }: { run: Run }) {
  const { columns, classes = [] } = run.spec.environment as Schemas["Table"];
  const [at] = useMoment();
  const decider = useDecider();
  // The count tells each request from the one before, which may be for the same rows.
  const [{ rows, count }, setAsked] = useState<{ rows?: Rows; count: number }>({ count: 0 });
  const ask = (next?: Rows) => setAsked({ rows: next, count: count + 1 });
  const chosen = rows?.file instanceof File ? { ...rows, file: rows.file } : undefined;
  const request = ({ file, format }: Rows, query: { at?: number; limit?: number }) => ({
    ...upload(file),
    params: { path: { run_id: run.id }, query: { ...format, ...decider, ...query } },
  });
  const predictions = useAnswer({
    queryKey: ["predictions", run.id, at, decider, count],
    queryFn: rows
      ? () =>
          unwrap(
            api.POST("/api/runs/{run_id}/predictions", request(rows, { at, limit: SHOWN_ROWS })),
          )
      : skipToken,
    staleTime: "static",
    gcTime: 0,
    placeholderData: undefined,
  });
  const save = useMutation({
    // The file is of the moment on the screen, however far the run has gone since.
    mutationFn: ({ rows, at }: { rows: Rows; at: number }) =>
      downloadAnswer(
        api.POST("/api/runs/{run_id}/predictions.csv", {
          ...request(rows, { at }),
          parseAs: "blob",
        }),
      ),
  });
  const predictTyped = (event: FormEvent<HTMLFormElement>) => {
    event.preventDefault();
    ask(typedRow(event.currentTarget, columns));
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
            <Button
              icon={Download}
              disabled={save.isPending}
              onClick={() => save.mutate({ rows: chosen, at: data.problems_done })}
            >
              Save {plural(data.total, "prediction")}
            </Button>
          )}
        </div>
      </form>
      {rows && <Answered answer={predictions} />}
      {chosen && (
        <FormatFields
          open={error !== null}
          file={chosen.file}
          format={chosen.format}
          onChange={(format) => ask({ ...chosen, format })}
        />
      )}
      {!!data?.notes.length && <Notice tone="warn">{data.notes.join("\n")}</Notice>}
      {data && (
        <>
          <p className="row small muted num">
            By {data.size === null ? "the population" : `the list of ${plural(data.size, "rule")}`}{" "}
            after {formatCount(data.problems_done)} problems.
            {at === undefined && data.problems_done < run.problems_done && (
              <Button compact icon={RefreshCw} onClick={() => ask(rows)}>
                Use the latest rules
              </Button>
            )}
          </p>
          <ol className="verdicts" aria-label="Predictions" ref={bringIntoView}>
            {data.rows.map((row) => (
              <Verdict
                key={row.line}
                row={row}
                label={chosen && rowLabel(row, data.id_column)}
                classes={classes}
              />
            ))}
          </ol>
        </>
      )}
      {data && data.total > SHOWN_ROWS && (
        <p className="small muted">
          These are the first {SHOWN_ROWS}. The saved file has them all.
        </p>
      )}
    </div>
  );
}
