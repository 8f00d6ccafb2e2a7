import { type KeyboardEvent, type MouseEvent, memo, useId } from "react";
import { Badge, Button, Empty, formatCount, Loading, useUrlState } from "../ui";
import { Condition, MissingNote } from "./Condition";
import type { Column } from "./columns";
import { type Info, type Rule, usePickedRule } from "./rules";
import { SortHeader } from "./SortHeader";
import { ROW_HEIGHT, type useRuleWindow } from "./useRuleWindow";

interface CellsProps {
  info: Info;
  columns: Column[];
  rule: Rule;
  /** How many more rules read the same. */
  alike: number;
}

function Alike({ rule, alike }: Pick<CellsProps, "rule" | "alike">) {
  const [, search] = useUrlState("q");
  const onClick = (event: MouseEvent) => {
    event.stopPropagation();
    search(`alike:@${rule.id}`);
  };
  return (
    <Button
      compact
      variant="ghost"
      className="alike"
      title="List the rules that read the same"
      onClick={onClick}
    >
      +{formatCount(alike)} alike
    </Button>
  );
}

const Cells = memo(({ info, columns, rule, alike }: CellsProps) => (
  <>
    <td className="condition-cell">
      {alike > 0 && <Alike rule={rule} alike={alike} />}
      <Condition info={info} rule={rule} />
      {rule.optimal && <Badge tone="good">[O]</Badge>}
    </td>
    {columns.map(({ name, text }) => (
      <td key={name} className="num" data-column={name}>
        {text(rule, info)}
      </td>
    ))}
  </>
));

function Gap({ height }: { height: number }) {
  return height > 0 && <tbody aria-hidden="true" style={{ height }} />;
}

type RuleTableProps = Pick<CellsProps, "info" | "columns"> & {
  window: ReturnType<typeof useRuleWindow>;
};

export function RuleTable({ info, columns, window }: RuleTableProps) {
  const { scroller, virtualizer, page, stale, error } = window;
  const [picked, pick] = usePickedRule();
  const pickedRow = useId();
  const items = virtualizer.getVirtualItems();
  const indices = items.map((item) => item.index);
  const ruleAt = (index: number) => page?.rules[index - page.offset];
  const pickedIndex =
    indices.find((index) => picked !== undefined && ruleAt(index)?.id === picked) ??
    indices.find((index) => index === window.position);
  // The virtual list starts under the header.
  const above = (items[0]?.start ?? ROW_HEIGHT) - ROW_HEIGHT;
  const below = virtualizer.getTotalSize() + ROW_HEIGHT - (items.at(-1)?.end ?? ROW_HEIGHT);

  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key === "Escape") pick(undefined);
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const index =
      pickedIndex === undefined ? (virtualizer.range?.startIndex ?? 0) : pickedIndex + step;
    const rule = ruleAt(index);
    if (!rule) return;
    pick(rule.id);
    virtualizer.scrollToIndex(index);
  };

  return (
    <div className="rule-scroller" ref={scroller} aria-busy={stale}>
      <table
        className="table rule-table"
        // biome-ignore lint/a11y/noNoninteractiveElementToInteractiveRole: its rows can be picked
        role="grid"
        tabIndex={0}
        aria-label="Rules"
        aria-rowcount={(page?.total ?? 0) + 1}
        aria-activedescendant={pickedIndex === undefined ? undefined : pickedRow}
        onKeyDown={onKeyDown}
      >
        <thead>
          <tr aria-rowindex={1}>
            <SortHeader name="condition" title="Condition" help="The inputs that it applies to">
              <MissingNote rules={page?.rules ?? []} />
            </SortHeader>
            {columns.map(({ name, title, help }) => (
              <SortHeader key={name} name={name} title={title} help={help} />
            ))}
          </tr>
        </thead>
        <Gap height={above} />
        <tbody>
          {indices.map((index) => {
            const rule = ruleAt(index);
            const isPicked = index === pickedIndex;
            return (
              // Keyed by place, so that a row stays under the pointer while the rules change.
              <tr
                key={index}
                ref={info.conditions === "interval" ? virtualizer.measureElement : undefined}
                data-index={index}
                id={isPicked ? pickedRow : undefined}
                aria-rowindex={index + 2}
                aria-selected={isPicked}
                data-picked={isPicked}
                data-rule={rule?.id}
                onClick={() => rule && pick(isPicked ? undefined : rule.id)}
              >
                {rule ? (
                  <Cells
                    info={info}
                    columns={columns}
                    rule={rule}
                    alike={page?.alike[index - page.offset] ?? 0}
                  />
                ) : (
                  <td className="muted" colSpan={columns.length + 1}>
                    …
                  </td>
                )}
              </tr>
            );
          })}
        </tbody>
        <Gap height={below} />
      </table>
      {!page && !error && <Loading />}
      {page?.macroclassifiers === 0 && (
        <Empty title="No rules yet">The first problem will make some, by covering.</Empty>
      )}
      {page?.total === 0 && page.macroclassifiers > 0 && (
        <Empty title="No rule passes the search" />
      )}
    </div>
  );
}
