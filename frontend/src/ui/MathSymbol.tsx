/** A parameter's symbol. What follows an underscore is set as a subscript. */
export function MathSymbol({ symbol }: { symbol: string }) {
  const [letter, subscript] = symbol.split("_");
  return (
    <span className="symbol">
      {letter}
      {subscript && <sub>{subscript}</sub>}
    </span>
  );
}
