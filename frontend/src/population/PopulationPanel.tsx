import "./population.css";
import { Columns3, Download, Shrink } from "lucide-react";
import { fieldErrors } from "../api/client";
import type { Run } from "../api/runs";
import { useMoment } from "../run/HistorySlider";
import { useLegend } from "../run/WithRun";
import {
  Button,
  Card,
  ErrorNotice,
  formatCount,
  Menu,
  MenuCheck,
  MenuDownload,
  plural,
  toggled,
  useUrlState,
} from "../ui";
import { CompactDialog } from "./CompactDialog";
import { useColumns } from "./columns";
import { exportUrl, FILE_KINDS } from "./files";
import { RuleCard } from "./RuleCard";
import { RuleTable } from "./RuleTable";
import { DEFAULT_SORT } from "./rules";
import { SearchBar } from "./SearchBar";
import { useRuleWindow } from "./useRuleWindow";

export function PopulationPanel({ run }: { run: Run }) {
  const [at] = useMoment();
  const [q] = useUrlState("q");
  const [sort] = useUrlState("sort", DEFAULT_SORT);
  const legend = useLegend();
  const [names, setNames] = useUrlState("cols", legend.main_rule_columns.join());
  const [compacting, setCompacting] = useUrlState("compact");
  const columns = useColumns(names);
  const [fold, setFold] = useUrlState("fold", "on");
  const canFold = run.environment.views.includes("table") && !q.includes("alike:");
  const window = useRuleWindow(run, q, sort, canFold && fold === "on");
  const { page, stale, error } = window;
  const searchError = fieldErrors(error).q;

  const count = (
    <span className="muted num rule-count" aria-busy={stale}>
      {page && (
        <span>
          {q.trim() && `${formatCount(page.total + page.folded)} of `}
          {plural(page.macroclassifiers, "rule")}
        </span>
      )}
    </span>
  );
  const actions = (
    <>
      <Menu compact variant="ghost" label="Columns" icon={Columns3}>
        {Object.entries(legend.rule_columns).map(([name, { title }]) => (
          <MenuCheck
            key={name}
            checked={names.split(",").includes(name)}
            onChange={() => setNames(toggled(names.split(","), name).join())}
          >
            {title}
          </MenuCheck>
        ))}
        {canFold && (
          <>
            <hr />
            <MenuCheck checked={fold === "on"} onChange={(on) => setFold(on ? "on" : "off")}>
              One row for rules that read the same
            </MenuCheck>
          </>
        )}
      </Menu>
      {run.environment.views.includes("compaction") && !legend.rule_columns.formula && (
        <Button compact variant="ghost" icon={Shrink} onClick={() => setCompacting("1")}>
          Compact
        </Button>
      )}
      <Menu compact variant="ghost" label="Export" icon={Download}>
        {(q.trim() && !searchError ? [q, undefined] : [undefined]).flatMap((terms) =>
          FILE_KINDS.map((format) => (
            <MenuDownload
              key={`${terms} ${format}`}
              href={exportUrl(run, { format, q: terms, sort, at })}
            >
              {terms ? "Search result" : "All rules"} as {format.toUpperCase()}
            </MenuDownload>
          )),
        )}
      </Menu>
    </>
  );
  const aside = (
    <>
      {count}
      <SearchBar info={run.environment} knowsOptimum={!!page?.knows_optimum} error={searchError} />
    </>
  );
  return (
    <Card flush className="population" title="Population" aside={aside} actions={actions}>
      {!searchError && <ErrorNotice error={error} />}
      <div className="population-body">
        <RuleTable info={run.environment} columns={columns} window={window} />
        <RuleCard run={run} />
      </div>
      {compacting && <CompactDialog run={run} onClose={() => setCompacting(null)} />}
    </Card>
  );
}
