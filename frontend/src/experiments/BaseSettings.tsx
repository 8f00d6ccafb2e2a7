import "./experiments.css";
import type { DraftSpec } from "../api/runs";
import { valueAt } from "../form/draft";
import { choiceLabel } from "../form/schema";
import { MathSymbol } from "../ui";
import { useAllFields } from "./fields";

const KIND = "environment.kind";

export function SettingName({ path }: { path: string }) {
  const field = useAllFields().find((candidate) => candidate.path === path);
  if (field?.symbol) return <MathSymbol symbol={field.symbol} />;
  return path === KIND ? "Environment" : (field?.title ?? path);
}

export function settingText(text = ""): string {
  if (text === "true" || text === "false") return choiceLabel(text === "true");
  return choiceLabel(text) || "–";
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
          {settingText(String(valueAt(base, path)))}
        </li>
      ))}
    </ul>
  );
}
