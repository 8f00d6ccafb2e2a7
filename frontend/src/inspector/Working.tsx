import "./working.css";
import type { Schemas } from "../api/client";
import { Formula } from "./Formula";

type Line = Schemas["Line"];

function Equation({ line: { formula, values, result, answer } }: { line: Line }) {
  const isTest = typeof result === "boolean";
  return (
    <div className="equation">
      <Formula text={formula} />
      {values && values !== answer && (
        <span className={isTest ? "tested" : undefined}>
          <Formula text={isTest ? values : `= ${values}`} />
        </span>
      )}
      {answer && !formula.endsWith(` ← ${answer}`) && (
        <strong className="result">{isTest ? answer : <Formula text={`= ${answer}`} />}</strong>
      )}
    </div>
  );
}

/** A stage's formulas, each followed by this step's values and what they come to. */
export function Working({ lines }: { lines: Line[] }) {
  return (
    <dl className="working">
      {lines.map((line) => (
        <div key={line.label} data-name={line.name}>
          <dt>{line.label}</dt>
          <dd>
            <Equation line={line} />
            {line.note && <p className="small muted">{line.note}</p>}
          </dd>
        </div>
      ))}
    </dl>
  );
}
