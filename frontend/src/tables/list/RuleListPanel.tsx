import "./list.css";
import { Download } from "lucide-react";
import { apiUrl } from "../../api/client";
import { isActive, type Run } from "../../api/runs";
import { Answered, Card, formatCount, Help, Menu, MenuDownload } from "../../ui";
import { Influences } from "./Influences";
import { ListedRules } from "./ListedRules";
import { ListScores } from "./ListScores";
import { SizeChart } from "./SizeChart";
import { type RuleList, useRuleList } from "./useRuleList";

const FORMATS = { txt: "As text", csv: "As CSV" };

const help = (
  <Help topic="the rule list">
    <p>
      Read from the top. The first rule that fits a row decides it, so each rule speaks only of the
      rows that those above it have left.
    </p>
    <p>
      <strong>Support</strong> is the number of training rows that a rule decides. Its{" "}
      <strong>precision</strong> is how often it is right about held-out rows, which played no part
      in making the list.
    </p>
    <p>The rules are the best of the population below, cut down to the terms that count.</p>
  </Help>
);

function ExportMenu({ run, list: { size, problems_done: at } }: { run: Run; list: RuleList }) {
  return (
    <Menu compact variant="ghost" label="Save list" icon={Download}>
      {Object.entries(FORMATS).map(([format, label]) => (
        <MenuDownload
          key={format}
          href={apiUrl(`/api/runs/${run.id}/rule-list/export`, { format, size, at })}
        >
          {label}
        </MenuDownload>
      ))}
    </Menu>
  );
}

/** What a table's run has learned, in a few lines. */
export function RuleListPanel({ run }: { run: Run }) {
  const answer = useRuleList(run);
  const { data } = answer;
  const aside = (
    <>
      {help}
      {data && (
        <span className="small muted num">after {formatCount(data.problems_done)} problems</span>
      )}
    </>
  );
  return (
    <Card
      className={isActive(run) ? "short-list growing" : "short-list"}
      title="Rule list"
      aside={aside}
      actions={data && <ExportMenu run={run} list={data} />}
    >
      <Answered answer={answer} loading="Drawing the list…">
        {(list) => (
          <div className="short-list-body">
            <div className="stack">
              <ListScores list={list} />
              <ListedRules list={list} />
            </div>
            <div className="short-list-side">
              <SizeChart list={list} />
              <Influences list={list} />
            </div>
          </div>
        )}
      </Answered>
    </Card>
  );
}
