import "./tables.css";
import { skipToken } from "@tanstack/react-query";
import { type DragEvent, useState } from "react";
import { api, unwrap, upload } from "../api/client";
import { useAnswer } from "../api/useAnswer";
import { Answered, Empty, FileButton, Page } from "../ui";
import { type FileFormat, FormatFields, TABLE_FILES } from "./FormatFields";
import { TableSetup } from "./TableSetup";

export default function TablesPage() {
  // The count tells a mended file from its earlier self.
  const [{ file, count }, setChosen] = useState<{ file?: File; count: number }>({ count: 0 });
  const [format, setFormat] = useState<FileFormat>({});
  const preview = useAnswer({
    queryKey: ["table-preview", count, format],
    queryFn: file
      ? ({ signal }) =>
          unwrap(
            api.POST("/api/tables/preview", { ...upload(file), params: { query: format }, signal }),
          )
      : skipToken,
    staleTime: "static",
    gcTime: 0,
    // Choices made for one reading of a file may not fit the next.
    placeholderData: undefined,
  });
  const choose = (next: File) => {
    setChosen({ file: next, count: count + 1 });
    setFormat({});
  };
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
          <>
            <Answered answer={preview} loading={`Reading ${file.name}…`}>
              {(data) => <TableSetup file={file} format={format} preview={data} />}
            </Answered>
            <FormatFields format={format} onChange={setFormat} open={preview.error !== null} />
          </>
        ) : (
          <div className="card table-drop">
            <Empty title="Drop a CSV or TSV file here">
              <p>
                One row for each case, with column names on top. Numbers, categories and gaps are
                all fine.
              </p>
              {chooser}
            </Empty>
          </div>
        )}
      </section>
    </Page>
  );
}
