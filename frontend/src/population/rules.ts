import type { Schemas } from "../api/client";
import { useUrlNumber } from "../ui";

export type Rule = Schemas["Rule"];
export type Info = Schemas["TaskDescription"];

export const DEFAULT_SORT = "-numerosity";

export function actionName(info: Info, action: number): string {
  return info.action_names?.[action] ?? String(action);
}

/** The input's parts, such as a multiplexer's address and data. */
export function groupsOf(info: Info): Info["input_groups"] {
  return info.input_groups.length
    ? info.input_groups
    : [{ name: "input", start: 0, length: info.input_length }];
}

/** The id of the rule that every view highlights. */
export function usePickedRule() {
  return useUrlNumber("rule");
}
