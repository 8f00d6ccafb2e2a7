import "./condition.css";
import { Surroundings } from "../woods/Surroundings";
import { groupsOf, type Info, type Rule } from "./rules";

/** Longer inputs no longer fit a row symbol by symbol. */
const MAX_SPELT_INPUT = 40;
const MAX_SPELT_GROUP = 12;
const MAX_NAMED_BITS = 3;

interface SymbolsProps {
  symbols: string;
  /** Symbols that differ from these are marked. */
  before?: string;
}

function Spelt({ symbols, before }: SymbolsProps) {
  return [...symbols].map((symbol, place) => (
    // biome-ignore lint/suspicious/noArrayIndexKey: a symbol's place is its identity
    <b key={place} data-symbol={symbol} data-changed={before && before[place] !== symbol}>
      {symbol}
    </b>
  ));
}

/** A strip that shows where the fixed bits lie, and the first few of them by number. */
function Barcode({ symbols, before }: SymbolsProps) {
  const places = [...symbols].map((_, place) => place);
  const fixed = places.filter((place) => symbols[place] !== "#");
  const changed = before ? places.filter((place) => before[place] !== symbols[place]) : [];
  const bars = (chosen: number[], y: number, height: number) =>
    chosen.map((place) => `M${place} ${y}h1v${height}h-1z`).join("");
  const holding = (bit: string) => fixed.filter((place) => symbols[place] === bit);
  return (
    <>
      <svg viewBox={`0 0 ${symbols.length} 10`} preserveAspectRatio="none" aria-hidden="true">
        <path d={bars(holding("0"), 4, 6)} fill="var(--zero)" />
        <path d={bars(holding("1"), 0, 10)} fill="var(--one)" />
        <path d={bars(changed, 0, 3)} fill="var(--text)" />
      </svg>
      {fixed.length > MAX_NAMED_BITS ? (
        <small>{fixed.length} bits</small>
      ) : (
        fixed.map((place) => (
          <span key={place}>
            <small>{place}:</small>
            <Spelt symbols={symbols.charAt(place)} />
          </span>
        ))
      )}
    </>
  );
}

/** A ternary condition or an input, with the input's parts set apart. */
export function Symbols({ info, symbols, before }: SymbolsProps & { info: Info }) {
  return (
    <span className="symbols mono" role="img" aria-label={symbols} title={symbols}>
      {groupsOf(info).map(({ name, start, length }) => {
        const isLong = info.input_length > MAX_SPELT_INPUT && length > MAX_SPELT_GROUP;
        const Group = isLong ? Barcode : Spelt;
        const part = (text: string) => text.slice(start, start + length);
        return (
          <span key={start} className="symbol-group" data-name={name} data-long={isLong}>
            <Group symbols={part(symbols)} before={before && part(before)} />
          </span>
        );
      })}
    </span>
  );
}

export function Condition({ info, rule, before }: { info: Info; rule: Rule; before?: Rule }) {
  if (rule.intervals) {
    const text = rule.brief ?? rule.condition;
    return (
      <span className="worded" title={rule.condition}>
        {before && before.condition !== rule.condition ? <mark>{text}</mark> : text}
      </span>
    );
  }
  if (rule.sensors && info.input_length > MAX_SPELT_INPUT && !before) {
    // The pictures of remembered views say more than their barcodes would.
    return (
      <span className="condition" role="img" aria-label={rule.condition} title={rule.condition}>
        <Surroundings info={info} rule={rule} />
      </span>
    );
  }
  return (
    <span className="condition">
      {rule.sensors && <Surroundings info={info} rule={rule} />}
      <Symbols info={info} symbols={rule.condition} before={before?.condition} />
    </span>
  );
}

/** For a heading, where conditions under it may carry the mark. */
export function MissingNote({ rules }: { rules: Rule[] }) {
  return rules[0]?.brief ? <span className="missing-note">† or missing</span> : null;
}
