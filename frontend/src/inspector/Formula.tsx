import { createElement, Fragment, type ReactNode } from "react";

const TOKENS = /[{}]|\^(?=\{)|(?<=\})\/(?=\{)|_[\p{L}\d]+|P#|\p{L}+|./gu;
/** Words that are not the name of a value, and so stand upright. */
const UPRIGHT = /^(Σ|max|min|ln|e|C)$/;

function word(token: string): ReactNode {
  if (token.startsWith("Σ") && token.length > 1) return <>Σ{word(token.slice(1))}</>;
  return /^\p{L}#?$/u.test(token) && !UPRIGHT.test(token) ? <var>{token}</var> : token;
}

/** Takes tokens up to the end of the group that they begin in. */
function group(tokens: string[]): ReactNode {
  const nodes: ReactNode[] = [];
  const nextGroup = () => tokens.shift() && group(tokens);
  for (let token = tokens.shift(); token && token !== "}"; token = tokens.shift()) {
    if (token === "^") nodes.push(<sup>{nextGroup()}</sup>);
    else if (token.startsWith("_")) nodes.push(<sub>{token.slice(1)}</sub>);
    else if (token === "{") {
      const above = group(tokens);
      const sign = tokens.shift();
      nodes.push(
        <span className="fraction">
          <span>{above}</span>
          <span className="fraction-bar">{sign}</span>
          <span>{nextGroup()}</span>
        </span>,
      );
    } else nodes.push(word(token));
  }
  return createElement(Fragment, null, ...nodes);
}

/** Typesets the trace's notation: `x_i` is a subscript, `x^{n}` a power and `{a}/{b}` a fraction. */
export function Formula({ text }: { text: string }) {
  return <span className="formula">{group(text.match(TOKENS) ?? [])}</span>;
}
