import { useState } from "react";
import type { Schemas } from "../api/client";
import type { FileFormat } from "./FormatFields";

export type Column = Schemas["ColumnPreview"];
export type Use = Column["use"];

/** A file, and what the user has said about it. */
export interface TableDraft {
  file?: File;
  /** Tells a mended file from its earlier self. */
  count: number;
  format: FileFormat;
  classColumn?: string;
  weightColumn?: string;
  classWeight: NonNullable<Schemas["TableOptions"]["class_weight"]>;
  uses: ReadonlyMap<string, Use>;
  testShare: number;
}

const BLANK: Omit<TableDraft, "count"> = {
  format: {},
  classColumn: undefined,
  weightColumn: undefined,
  classWeight: "auto",
  uses: new Map(),
  testShare: 0.25,
};

// A file cannot be kept in the address, so it waits here for the user to come back.
let kept: TableDraft = { count: 0, ...BLANK };

export function useTableDraft() {
  const [draft, setDraft] = useState(kept);
  const change = (changes: Partial<TableDraft>) => {
    kept = { ...kept, ...changes };
    setDraft(kept);
  };
  const choose = (file: File) =>
    change({ ...(file.name === draft.file?.name ? {} : BLANK), file, count: draft.count + 1 });
  return { draft, change, choose };
}

/** The draft as the server's options, for all the columns that it names or only for these. */
export function optionsOf(draft: TableDraft, columns?: Column[]) {
  const { format, classColumn, weightColumn, uses } = draft;
  const names = columns?.map(({ name }) => name) ?? [...uses.keys()];
  const named = (use: Use) => names.filter((name) => uses.get(name) === use);
  return {
    ...format,
    class_column: classColumn,
    weight_column: columns ? columns.find(({ use }) => use === "weight")?.name : weightColumn,
    numeric: named("numeric"),
    categorical: named("categorical"),
    verbatim: named("verbatim"),
    ids: named("id"),
    ignore: named("ignored"),
  };
}

export function isRegression(columns: Column[]) {
  return columns.some(({ use, kind }) => use === "class" && kind === "numeric");
}
