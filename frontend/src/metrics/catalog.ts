import type { Schemas } from "../api/client";
import type { Run } from "../api/runs";
import { choiceLabel } from "../form/schema";
import { formatCount, formatNumber, formatPercent } from "../ui";

export type Measure = Schemas["TaskDescription"]["measure"];

export interface Metric {
  title: string;
  /** A few words, shown beside the title, for someone who has never met XCS. */
  gist: string;
  help: string;
  format: (value: number | null | undefined) => string;
  /** False where the axis need not reach zero, as for accuracy, which starts at chance. */
  fromZero?: boolean;
  /** For Plotly's axis and hover label. */
  tickformat: string;
  hoverformat: string;
}

const share = {
  format: (value?: number | null) => formatPercent(value),
  tickformat: "~%",
  hoverformat: ".1%",
};
const count = { format: formatCount, tickformat: "~s", hoverformat: ",d" };
const amount = {
  format: (value?: number | null) => formatNumber(value, 2),
  tickformat: "",
  hoverformat: ".2f",
};

const TESTS =
  "XCS takes turns: it explores one problem by acting at random, then is tested on another, where it takes the action that its rules rate best.";

const PERFORMANCE: Record<Measure, Metric> = {
  accuracy: {
    title: "Performance",
    gist: "how often it answers right",
    help: `${TESTS} This is the share of recent tests that it got right.`,
    fromZero: false,
    ...share,
  },
  steps: {
    title: "Steps to food",
    gist: "performance: fewer is better",
    help: `${TESTS} This is the mean number of steps that the animat needed in recent tests. The optimum is the mean over all start cells, so a few lucky starts can dip below it.`,
    ...amount,
  },
  return: {
    title: "Return",
    gist: "performance: payoff in an episode",
    help: `${TESTS} This is the mean total payoff of recent tests.`,
    ...amount,
  },
};

const OTHERS: Record<string, Metric> = {
  error: {
    title: "System error",
    gist: "how far off its payoff predictions are",
    help: "Each rule predicts the payoff of its action. This is the gap between what the rules together predicted and what came, as a share of the payoff range. Near zero, XCS knows what its actions are worth.",
    ...share,
  },
  macroclassifiers: {
    title: "Macroclassifiers",
    gist: "how many different rules it holds",
    help: "Copies of a rule count once. The number rises while XCS tries out rules, and falls as a few accurate, general ones crowd out the rest.",
    ...count,
  },
  generality: {
    title: "Generality",
    gist: "how much of the input a rule ignores",
    help: "The mean share of a condition that is # (don't care). A more general rule applies in more situations.",
    ...share,
  },
  optimal_share: {
    title: "Share of [O]",
    gist: "how many of the ideal rules it has found",
    help: "[O] is the smallest set of accurate, most general rules that covers the task. This is the share of it that the population holds.",
    ...share,
  },
  coverings: {
    title: "Coverings",
    gist: "rules made for unmatched inputs, so far",
    help: "When no rule matches the input for some action, covering makes one that does.",
    ...count,
  },
  ga_runs: {
    title: "GA runs",
    gist: "times that rules have bred, so far",
    help: "The genetic algorithm picks two fit rules that apply to the same input, and crosses and mutates copies of them.",
    ...count,
  },
  subsumptions: {
    title: "Subsumptions",
    gist: "rules absorbed by more general ones, so far",
    help: "An accurate, experienced rule absorbs a more specific one with the same action, and gains a copy in its place.",
    ...count,
  },
  deletions: {
    title: "Deletions",
    gist: "rules removed to make room, so far",
    help: "Once the population is full, each new rule pushes out another, most likely an unfit one from a crowded niche.",
    ...count,
  },
};

export const MAIN_METRICS = ["performance", "error", "macroclassifiers"];
export const OTHER_METRICS = Object.keys(OTHERS).filter((name) => !MAIN_METRICS.includes(name));

/** The test problems of a table are its held-out rows, if it has any. */
export function describeTaskMetric(
  name: string,
  task: Run["spec"]["environment"],
  measure: Measure,
): Metric {
  const metric = describeMetric(name, measure);
  if (name !== "performance" || task.kind !== "table") return metric;
  return {
    ...metric,
    gist: task.held_out_rows ? "accuracy on held-out rows" : "accuracy on the rows it learns from",
    help: "The share of right answers on recent test rows, which are drawn at random. The confusion matrix counts each row once, so its figure can differ a little.",
  };
}

export function describeMetric(name: string, measure: Measure): Metric {
  if (name === "performance") return PERFORMANCE[measure];
  return OTHERS[name] ?? { title: choiceLabel(name), gist: "", help: "", ...amount };
}
