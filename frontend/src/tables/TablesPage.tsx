import "./tables.css";
import type { DragEvent } from "react";
import { api, unwrap, upload } from "../api/client";
import { useAnswer } from "../api/useAnswer";
import { Answered, Empty, FileButton, Page } from "../ui";
import { FormatFields, TABLE_FILES } from "./FormatFields";
import { TableSetup } from "./TableSetup";
import { optionsOf, type TableDraft, useTableDraft } from "./tableDraft";

interface ChosenFileProps {
  file: File;
  draft: TableDraft;
  onChange: (changes: Partial<TableDraft>) => void;
}

function ChosenFile({ file, draft, onChange }: ChosenFileProps) {
  const query = optionsOf(draft);
  const preview = useAnswer({
    queryKey: ["table-preview", draft.count, query],
    queryFn: ({ signal }) =>
      unwrap(api.POST("/api/tables/preview", { ...upload(file), params: { query }, signal })),
    staleTime: "static",
  });
  return (
    <>
      <Answered answer={preview} loading={`Reading ${file.name}…`}>
        {(data) => (
          <TableSetup {...{ file, draft, onChange }} preview={data} stale={preview.stale} />
        )}
      </Answered>
      <FormatFields
        file={file}
        format={draft.format}
        onChange={(format) => onChange({ format })}
        open={preview.error !== null}
      />
    </>
  );
}

export default function TablesPage() {
  const { draft, change, choose } = useTableDraft();
  const { file } = draft;
  const drop = (event: DragEvent) => {
    event.preventDefault();
    const dropped = event.dataTransfer.files[0];
    if (dropped) choose(dropped);
  };
  const chooser = (
    <FileButton variant={file ? "plain" : "primary"} accept={TABLE_FILES} onFile={choose}>
      {file ? "Choose another file" : "Choose a file"}
    </FileButton>
  );
  return (
    <Page
      title="Learn from a table"
      lead="XCS finds readable rules that predict one column of your data from the others."
      actions={file && chooser}
    >
      <section
        className="stack"
        aria-label="Your table"
        onDragOver={(event) => event.preventDefault()}
        onDrop={drop}
      >
        {file ? (
          <ChosenFile key={draft.count} file={file} draft={draft} onChange={change} />
        ) : (
          <div className="card table-drop">
            <Empty title="Drop a spreadsheet here">
              <p>
                CSV, TSV, Excel, OpenDocument or ARFF, with one row for each case. Numbers, amounts,
                dates, categories and gaps are all fine.
              </p>
              {chooser}
            </Empty>
          </div>
        )}
      </section>
    </Page>
  );
}
