import type { Schemas } from "../api/client";
import { useUrlState } from "../ui";

export type Rule = Schemas["Rule"];
export type Info = Schemas["EnvironmentInfo"];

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

/** A whole number kept in the URL, or undefined. */
export function useUrlNumber(key: string) {
  const [text, setText] = useUrlState(key);
  const set = (value: number | undefined) => setText(value === undefined ? null : String(value));
  return [/^\d+$/.test(text) ? Number(text) : undefined, set] as const;
}

/** The id of the rule that every view highlights. */
export function usePickedRule() {
  return useUrlNumber("rule");
}

/** `list` with `item` added, or removed if it was there. */
export function toggled<Item>(list: Item[], item: Item): Item[] {
  return list.includes(item) ? list.filter((other) => other !== item) : [...list, item];
}
