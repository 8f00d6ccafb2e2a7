import { Play, SlidersHorizontal } from "lucide-react";
import { useNavigate } from "react-router";
import { api, type Schemas, unwrap, upload } from "../api/client";
import { withoutOptionKeys } from "../api/fieldTitles";
import { type DraftSpec, useStartRun } from "../api/runs";
import { useCanControl } from "../api/server";
import { CrossValidate } from "../experiments/editor/CrossValidate";
import { formLink } from "../form/draft";
import { Button, Card, ErrorNotice, Notice, plural, type Tone, useSingleMutation } from "../ui";
import { LearningFields } from "./LearningFields";
import { PreviewTable } from "./PreviewTable";
import { isRegression, optionsOf, type TableDraft } from "./tableDraft";

const MOST_ROWS_SCORED_OFTEN = 500;
const NO_CLASS =
  "No column can be the class. One needs to hold numbers, or a few values that repeat.";

interface TableSetupProps {
  file: File;
  draft: TableDraft;
  onChange: (changes: Partial<TableDraft>) => void;
  preview: Schemas["Preview"];
  /** The preview is of earlier choices. */
  stale: boolean;
}

/** Points come early in a slow start, unless there are many rows to score at each. */
function watchable(environment: Schemas["Table"]): DraftSpec {
  const scored = environment.held_out_rows || environment.training_rows;
  return scored > MOST_ROWS_SCORED_OFTEN ? { environment } : { environment, record_every: 50 };
}

function Remarks({ tone, lines }: { tone: Tone; lines: string[] }) {
  return lines.length > 0 && <Notice tone={tone}>{withoutOptionKeys(lines.join("\n"))}</Notice>;
}

export function TableSetup({ file, draft, onChange, preview, stale }: TableSetupProps) {
  const canControl = useCanControl();
  const navigate = useNavigate();
  const start = useStartRun();

  const { columns } = preview;
  const previewed = columns.find(({ use }) => use === "class")?.name ?? "";
  const classColumn = (stale && draft.classColumn) || previewed;
  const problems = [
    ...columns.flatMap(({ problem }) => problem ?? []),
    ...(classColumn ? [] : [NO_CLASS]),
  ];
  const query = {
    ...optionsOf(draft, columns),
    file: file.name.slice(-200),
    class_column: classColumn,
    class_weight: isRegression(columns) ? undefined : draft.classWeight,
    test_share: draft.testShare,
  };
  const send = useSingleMutation({
    mutationFn: async (proceed: (spec: DraftSpec) => void) => {
      const table = await unwrap(api.POST("/api/tables", { ...upload(file), params: { query } }));
      proceed(watchable(table.environment));
    },
    onError: () => {},
  });
  const edit = (spec: DraftSpec) => navigate(formLink("/new", spec));
  const blocked = stale || problems.length > 0 || send.isPending || start.isPending;

  return (
    <>
      <Card
        flush
        title={file.name}
        aside={
          <span className="muted">
            {plural(preview.rows, "row")} · {plural(columns.length, "column")}
          </span>
        }
      >
        <PreviewTable
          columns={columns}
          uses={draft.uses}
          onUse={({ name }, use) => onChange({ uses: new Map(draft.uses).set(name, use) })}
        />
      </Card>
      <Remarks tone="neutral" lines={preview.notes} />
      <Remarks tone="bad" lines={problems} />
      <Card>
        <div className="table-choices">
          <LearningFields {...{ columns, classColumn, draft, onChange }} />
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
                {send.isPending ? "Preparing…" : "Start run"}
              </Button>
            </div>
          )}
        </div>
      </Card>
      <ErrorNotice error={send.error} />
    </>
  );
}
