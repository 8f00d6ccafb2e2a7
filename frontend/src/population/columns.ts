import { useMemo } from "react";
import type { Schemas } from "../api/client";
import { useLegend } from "../run/WithRun";
import { formatCount, formatNumber, formatPercent, formatPrecise } from "../ui";
import { actionName, type Info, type Rule } from "./rules";

export interface Column {
  name: string;
  title: string;
  help: string;
  text: (rule: Rule, info: Info) => string;
}

/** Enough decimals to tell payoffs apart, whether they run to 1 or to 1,000. */
export function formatPayoff(value: number, info: Info): string {
  return formatNumber(value, info.payoff_range >= 100 ? 1 : 3);
}

/** Beside a condition, the name alone of a class that a rule speaks against would mislead. */
function stance(rule: Rule, info: Info): string {
  const name = actionName(info, rule.action);
  if (rule.experience === 0 || rule.prediction >= info.payoff_range / 2) return name;
  return info.actions === 2
    ? `${actionName(info, 1 - rule.action)} (against ${name})`
    : `against ${name}`;
}

/** The columns that are not written as plain numbers. */
const TEXTS = new Map<string, Column["text"]>([
  ["action", (rule, info) => actionName(info, rule.action)],
  ["formula", (rule) => rule.formula ?? ""],
  ["prediction", (rule, info) => formatPayoff(rule.prediction, info)],
  ["error", (rule, info) => formatPayoff(rule.error, info)],
  ["fitness", (rule) => formatNumber(rule.fitness, 3)],
  ["generality", (rule) => formatPercent(rule.generality, 0)],
  ["set_size", (rule) => formatNumber(rule.set_size, 1)],
  ["id", (rule) => String(rule.id)],
]);

function columnOf([name, described]: [string, Schemas["RuleColumn"]]): Column {
  const { title, help, is_whole, is_extra } = described;
  const format = is_whole ? formatCount : formatPrecise;
  const value = (rule: Rule) =>
    (is_extra ? rule.extras[name] : rule.coefficients[name]) ??
    (rule[name as keyof Rule] as number);
  return { name, title, help, text: TEXTS.get(name) ?? ((rule) => format(value(rule))) };
}

/**
 * The columns of this page's run that are named between commas, or else its main ones.
 * `extras` stands for the values that plugins keep on each rule, and `predicts` for the formula, or
 * the prediction where there is none.
 */
export function useColumns(names?: string): Column[] {
  const { rule_columns, main_rule_columns, can_oppose } = useLegend();
  return useMemo(() => {
    const predicts = "formula" in rule_columns ? "formula" : "prediction";
    const wanted = names?.replace("predicts", predicts).split(",") ?? main_rule_columns;
    return Object.entries(rule_columns)
      .filter(
        ([name, { is_extra }]) => wanted.includes(name) || (is_extra && wanted.includes("extras")),
      )
      .map(columnOf)
      .map((column) =>
        can_oppose && column.name === "action" ? { ...column, text: stance } : column,
      );
  }, [names, rule_columns, main_rule_columns, can_oppose]);
}
