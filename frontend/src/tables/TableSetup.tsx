import { Play, SlidersHorizontal } from "lucide-react";
import { useState } from "react";
import { useNavigate } from "react-router";
import { api, type Schemas, unwrap, upload } from "../api/client";
import { type DraftSpec, useStartRun } from "../api/runs";
import { useCanControl } from "../api/server";
import { CrossValidate } from "../experiments/editor/CrossValidate";
import { formLink } from "../form/draft";
import {
  Button,
  Card,
  ErrorNotice,
  Field,
  formatPercent,
  Notice,
  plural,
  useSingleMutation,
} from "../ui";
import type { FileFormat } from "./FormatFields";
import { type Column, PreviewTable, type Use } from "./PreviewTable";

const TEST_SHARES = [0.1, 0.2, 0.25, 0.33, 0.5, 0];
// Points come early in a slow start, yet each is a mean over enough rows to be smooth.
const WATCHABLE = { record_every: 50, window: 500 };

interface TableSetupProps {
  file: File;
  format: FileFormat;
  preview: Schemas["Preview"];
}

/** The class is most often the last column of text, or else the last that repeats. */
function likelyClass(candidates: Column[]): string {
  return (
    (candidates.findLast(({ kind }) => kind === "categorical") ?? candidates.at(-1))?.name ?? ""
  );
}

export function TableSetup({ file, format, preview }: TableSetupProps) {
  const candidates = preview.columns.filter((column) => column.can_be_class);
  const [classColumn, setClassColumn] = useState(likelyClass(candidates));
  const [testShare, setTestShare] = useState(0.25);
  const [roles, setRoles] = useState(new Map<string, Use>());
  const [warnings, setWarnings] = useState<string[]>([]);
  const canControl = useCanControl();
  const navigate = useNavigate();
  const start = useStartRun();

  const roleOf = (column: Column) =>
    column.useless ? "ignored" : (roles.get(column.name) ?? column.kind);
  const inputs = preview.columns.filter(({ name }) => name !== classColumn);
  const named = (columns: Column[]) => columns.map(({ name }) => name);
  const problems = inputs.filter((column) => column.problem && roleOf(column) === "numeric");
  const query = {
    ...format,
    file: file.name.slice(-200),
    class_column: classColumn,
    test_share: testShare,
    ignore: named(inputs.filter((column) => roleOf(column) === "ignored")),
    categorical: named(
      inputs.filter((column) => column.kind === "numeric" && roleOf(column) === "categorical"),
    ),
  };

  const send = useSingleMutation({
    mutationFn: async (proceed: (spec: DraftSpec) => void) => {
      const { environment, notes } = await unwrap(
        api.POST("/api/tables", { ...upload(file), params: { query } }),
      );
      // Some doubts arise only once the class is known. They are shown before going on.
      const news = notes.filter((note) => !preview.notes.includes(note));
      setWarnings(news);
      if (news.every((note) => warnings.includes(note))) proceed({ environment, ...WATCHABLE });
    },
    onError: () => {},
  });
  const edit = (spec: DraftSpec) => navigate(formLink("/new", spec));
  const blocked = problems.length > 0 || !classColumn || send.isPending || start.isPending;
  const remarks = [
    ...preview.notes,
    ...inputs.flatMap(({ name, useless }) => (useless ? `“${name}” is left out: ${useless}.` : [])),
  ];

  return (
    <>
      <Card
        flush
        title={file.name}
        aside={
          <span className="muted">
            {plural(preview.rows, "row")} · {plural(preview.columns.length, "column")}
          </span>
        }
      >
        <PreviewTable
          columns={preview.columns}
          classColumn={classColumn}
          roleOf={roleOf}
          onRole={({ name }, use) => setRoles(new Map(roles).set(name, use))}
        />
      </Card>
      {remarks.length > 0 && <Notice tone="neutral">{remarks.join("\n")}</Notice>}
      {problems.length > 0 && (
        <Notice tone="bad">{problems.map(({ problem }) => problem).join("\n")}</Notice>
      )}
      {!classColumn && (
        <Notice tone="bad">
          No column can be the class. XCS names a category, so one column needs a few values that
          repeat.
        </Notice>
      )}
      <Card>
        <div className="table-choices">
          <Field label="Class column" hint="What the rules should predict">
            <select value={classColumn} onChange={({ target }) => setClassColumn(target.value)}>
              {named(candidates).map((name) => (
                <option key={name}>{name}</option>
              ))}
            </select>
          </Field>
          <Field label="Held out" hint="Rows that only measure accuracy">
            <select value={testShare} onChange={({ target }) => setTestShare(Number(target.value))}>
              {TEST_SHARES.map((share) => (
                <option key={share} value={share}>
                  {share ? formatPercent(share, 0) : "None"}
                </option>
              ))}
            </select>
          </Field>
          {canControl && (
            <div className="row push">
              <CrossValidate file={file} options={query} disabled={blocked} />
              <Button icon={SlidersHorizontal} disabled={blocked} onClick={() => send.mutate(edit)}>
                Change settings
              </Button>
              <Button
                variant="primary"
                icon={Play}
                disabled={blocked}
                onClick={() => send.mutate(start.mutate)}
              >
                {send.isPending ? "Preparing…" : warnings.length ? "Start anyway" : "Start run"}
              </Button>
            </div>
          )}
        </div>
      </Card>
      {warnings.length > 0 && <Notice tone="warn">{warnings.join("\n")}</Notice>}
      <ErrorNotice error={send.error} />
    </>
  );
}
