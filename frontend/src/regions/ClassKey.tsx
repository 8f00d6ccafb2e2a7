import { actionName, type Info } from "../population/rules";
import { seriesColor, useUrlState } from "../ui";

/** The palette's last colour is a grey, which gives way to that of the classes left over. */
const COLORS = 8;

/** The classes that have a colour of their own. Choosing another drops the one held longest. */
export function useClassColors(info: Info) {
  const [text, setText] = useUrlState("colored");
  const all = Array.from({ length: info.actions }, (_, action) => action);
  const chosen = text
    .split(",")
    .filter(Boolean)
    .map(Number)
    .filter((action) => action in all);
  const room = all.length > COLORS ? COLORS - 1 : COLORS;
  const colored = [...new Set([...chosen, ...all])].slice(0, room);
  return {
    colored,
    others: all.filter((action) => !colored.includes(action)),
    colorOf: (action: number) =>
      colored.includes(action) ? seriesColor(colored.indexOf(action)) : "var(--muted)",
    choose: (action: number) => setText([action, ...colored].slice(0, room).join()),
  };
}

export function ClassKey({ info }: { info: Info }) {
  const { colored, others, colorOf, choose } = useClassColors(info);
  return (
    <span className="row push small">
      {colored.map((action) => (
        <span key={action} className="region-key">
          <i style={{ background: colorOf(action) }} />
          {actionName(info, action)}
        </span>
      ))}
      {others[0] !== undefined && (
        <span className="region-key">
          <i style={{ background: colorOf(others[0]) }} />
          <select
            aria-label="Give another class a colour"
            value=""
            onChange={({ target }) => choose(Number(target.value))}
          >
            <option value="">{others.length} other classes</option>
            {others.map((action) => (
              <option key={action} value={action}>
                {actionName(info, action)}
              </option>
            ))}
          </select>
        </span>
      )}
    </span>
  );
}
