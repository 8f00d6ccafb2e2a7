import { ArrowDown, ArrowUp } from "lucide-react";
import type { PropsWithChildren } from "react";
import { useUrlState } from "../ui";
import type { Column } from "./columns";
import { DEFAULT_SORT } from "./rules";

const SMALLEST_FIRST = ["condition", "action", "error", "id"];

/** A click sorts by this column or turns its order round. With Shift, it keeps the other keys. */
export function SortHeader({
  name,
  title,
  help,
  children,
}: PropsWithChildren<Omit<Column, "text">>) {
  const [sort, setSort] = useUrlState("sort", DEFAULT_SORT);
  const keys = sort.split(",").filter(Boolean);
  const rank = keys.findIndex((key) => key === name || key === `-${name}`);
  const descends = keys[rank] === `-${name}`;
  const Arrow = descends ? ArrowDown : ArrowUp;

  const onClick = ({ shiftKey }: { shiftKey: boolean }) => {
    const key = (rank < 0 ? SMALLEST_FIRST.includes(name) : descends) ? name : `-${name}`;
    const others = rank < 0 ? [...keys, key] : keys.with(rank, key);
    setSort(shiftKey ? others.join() : key);
  };
  if (name === "formula") {
    return (
      <th data-column={name} title={`${help}. To sort by a slope, add its column.`}>
        {title}
      </th>
    );
  }
  return (
    <th
      className={name === "condition" ? undefined : "num"}
      aria-sort={rank < 0 ? undefined : descends ? "descending" : "ascending"}
    >
      <button
        type="button"
        className="bare sort"
        title={`${help}. Shift-click to sort on several columns.`}
        onClick={onClick}
      >
        {title}
        {rank >= 0 && <Arrow />}
        {rank >= 0 && keys.length > 1 && <sup aria-hidden="true">{rank + 1}</sup>}
      </button>
      {children}
    </th>
  );
}
