import { Download } from "lucide-react";
import { api, type Schemas, unwrap } from "../api/client";
import type { Run } from "../api/runs";
import { useAnswer } from "../api/useAnswer";
import { formatMetric } from "../metrics/formats";
import { useMoment } from "../run/HistorySlider";
import { Answered, Dialog, downloadLink, formatCount } from "../ui";
import { exportUrl, FILE_KINDS } from "./files";
import { RuleList } from "./RuleList";

const MAX_LISTED = 300;

function Report({ run, compaction }: { run: Run; compaction: Schemas["Compaction"] }) {
  const { before, after, pairs, rules, widened, problems_done } = compaction;
  const { performance } = run.environment;
  const rows: [string, (score: Schemas["Score"]) => string][] = [
    ["Rules", (score) => formatCount(score.rules)],
    [
      `${performance.title} on ${after.measured_on}`,
      (score) => formatMetric(performance, score.performance),
    ],
    [
      `Payoffs predicted within ε₀, of ${formatCount(pairs)} that it was chosen on`,
      (score) => formatCount(score.pairs_predicted),
    ],
  ];
  const listed = rules.slice(0, MAX_LISTED);
  return (
    <>
      <p className="muted">
        A small set of rules that keeps what the population predicts rightly after{" "}
        {formatCount(problems_done)} problems, chosen on {compaction.chosen_on}. The run itself is
        not changed.
        {widened.length > 0 && " Some rules were widened, to do the work of several."}
      </p>
      <table className="table" aria-label="Before and after">
        <thead>
          <tr>
            <td />
            <th className="num">Before</th>
            <th className="num">After</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(([title, text]) => (
            <tr key={title}>
              <td>{title}</td>
              <td className="num">{text(before)}</td>
              <td className="num">
                <strong>{text(after)}</strong>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <RuleList
        label="The cover"
        info={run.environment}
        rules={listed}
        roles={listed.map(({ id, optimal }) =>
          [optimal && "in [O]", widened.includes(id) && "widened"].filter(Boolean).join(", "),
        )}
        columns="action,prediction"
      />
      <div className="row">
        {listed.length < rules.length && (
          <span className="muted small">The files hold all {formatCount(rules.length)} rules.</span>
        )}
        <span className="push" />
        {FILE_KINDS.map((format) => (
          <a
            key={format}
            className="button"
            {...downloadLink(exportUrl(run, { format, compact: true, at: problems_done }))}
          >
            <Download />
            {format.toUpperCase()}
          </a>
        ))}
      </div>
    </>
  );
}

export function CompactDialog({ run, onClose }: { run: Run; onClose: () => void }) {
  const [at] = useMoment();
  const answer = useAnswer({
    queryKey: ["compaction", run.id, at],
    queryFn: ({ signal }) =>
      unwrap(
        api.GET("/api/runs/{run_id}/population/compaction", {
          params: { path: { run_id: run.id }, query: { at } },
          signal,
        }),
      ),
    refetchOnWindowFocus: false,
    gcTime: 0,
  });
  return (
    <Dialog wide title="Compact the population" onClose={onClose}>
      <Answered answer={answer} loading="Compacting…">
        {(compaction) => <Report run={run} compaction={compaction} />}
      </Answered>
    </Dialog>
  );
}
