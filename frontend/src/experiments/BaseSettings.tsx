import "./experiments.css";
import type { DraftSpec } from "../api/runs";
import { valueAt } from "../form/draft";
import { choiceLabel } from "../form/schema";
import { MathSymbol } from "../ui";
import { useAllFields } from "./fields";

const KIND = "environment.kind";

function useField(path: string) {
  return useAllFields().find((field) => field.path === path);
}

export function SettingName({ path }: { path: string }) {
  const field = useField(path);
  if (field?.symbol) return <MathSymbol symbol={field.symbol} />;
  return path === KIND ? "Environment" : (field?.title ?? path);
}

export function SettingValue({ path, text = "" }: { path: string; text?: string }) {
  const field = useField(path);
  if (text === "true" || text === "false") return choiceLabel(text === "true");
  return choiceLabel(text, field) || "–";
}

/** What a base spec sets. The rest comes from its preset. */
export function BaseSettings({ base }: { base: DraftSpec }) {
  const fields = useAllFields(valueAt(base, KIND));
  const isParameter = (path: string) => Number(path.startsWith("params."));
  const paths = [KIND, ...fields.map((field) => field.path)]
    .filter((path) => valueAt(base, path) != null)
    .sort((a, b) => isParameter(a) - isParameter(b));
  return (
    <ul className="base-settings" aria-label="Settings of the base">
      {paths.map((path) => (
        <li key={path} className="truncate">
          <span className="muted">
            <SettingName path={path} />
          </span>{" "}
          <SettingValue path={path} text={String(valueAt(base, path))} />
        </li>
      ))}
    </ul>
  );
}
