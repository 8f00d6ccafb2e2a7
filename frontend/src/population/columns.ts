import { formatCount, formatNumber, formatPercent } from "../ui";
import { actionName, type Info, type Rule } from "./rules";

export interface Column {
  name: keyof Rule;
  title: string;
  help: string;
  text: (rule: Rule, info: Info) => string;
}

/** Enough decimals to tell payoffs apart, whether they run to 1 or to 1,000. */
export function formatPayoff(value: number, info: Info): string {
  return formatNumber(value, info.payoff_range >= 100 ? 1 : 3);
}

/** Beside a condition, a class's name alone would be read as "it is this class". */
function deniesClass(rule: Rule, info: Info): boolean {
  const hasClasses = info.measure === "accuracy" && !!info.action_names;
  return hasClasses && rule.experience > 0 && rule.prediction < info.payoff_range / 2;
}

export const COLUMNS: Column[] = [
  {
    name: "action",
    title: "Action",
    help: "What the rule proposes",
    text: (rule, info) => (deniesClass(rule, info) ? "not " : "") + actionName(info, rule.action),
  },
  {
    name: "prediction",
    title: "Prediction",
    help: "The payoff that it expects for its action",
    text: (rule, info) => formatPayoff(rule.prediction, info),
  },
  {
    name: "error",
    title: "Error",
    help: "How far off that prediction tends to be",
    text: (rule, info) => formatPayoff(rule.error, info),
  },
  {
    name: "fitness",
    title: "Fitness",
    help: "Its accuracy compared with the rules that it competes with",
    text: (rule) => formatNumber(rule.fitness, 3),
  },
  {
    name: "numerosity",
    title: "Numerosity",
    help: "How many copies of it the population holds",
    text: (rule) => formatCount(rule.numerosity),
  },
  {
    name: "experience",
    title: "Experience",
    help: "How many times it has been updated",
    text: (rule) => formatCount(rule.experience),
  },
  {
    name: "generality",
    title: "Generality",
    help: "How much of the input it ignores",
    text: (rule) => formatPercent(rule.generality, 0),
  },
  {
    name: "set_size",
    title: "Set size",
    help: "The usual size of the sets that it belongs to",
    text: (rule) => formatNumber(rule.set_size, 1),
  },
  {
    name: "time_stamp",
    title: "Time stamp",
    help: "The explore step on which it last met the GA",
    text: (rule) => formatCount(rule.time_stamp),
  },
  { name: "id", title: "Id", help: "Stays with it for life", text: (rule) => String(rule.id) },
];

export const USUAL_COLUMNS = "action,prediction,error,fitness,numerosity,experience";

export function columnsNamed(names: string): Column[] {
  return COLUMNS.filter(({ name }) => names.split(",").includes(name));
}
