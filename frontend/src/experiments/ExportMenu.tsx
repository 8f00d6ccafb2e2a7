import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { apiUrl } from "../api/client";
import { Menu, MenuDownload } from "../ui";
import { useResults, type View } from "./view";

export const IMAGE_FORMATS = ["svg", "png", "pdf"];

/** Figures come out as the page shows them: the same panels, variants and zoom. */
export function ExportMenu({ view, children }: { view: View; children?: ReactNode }) {
  const { curves, results, log } = view;
  const { run, threshold, measure } = results;
  const hasRanks = useResults(view).data?.table.ranks;
  const file = (name: string, query = {}) => apiUrl(`/api/experiments/${view.id}/${name}`, query);
  return (
    <Menu icon={Download} label="Export">
      {children}
      {IMAGE_FORMATS.map((format) => (
        <MenuDownload key={format} href={file(`figure.${format}`, { ...curves, log })}>
          Figure as {format.toUpperCase()}
        </MenuDownload>
      ))}
      <hr />
      <MenuDownload href={file("results.tex", results)}>Results table as LaTeX</MenuDownload>
      <MenuDownload href={file("results.csv", results)}>Results table as CSV</MenuDownload>
      {hasRanks && <MenuDownload href={file("ranks.csv", results)}>Mean ranks as CSV</MenuDownload>}
      <MenuDownload href={file("seeds.csv", { run, threshold, measure })}>
        Each seed’s result as CSV
      </MenuDownload>
      <MenuDownload href={file("curves.csv", { run })}>Every point as CSV</MenuDownload>
      <hr />
      <MenuDownload href={file("report.html", { ...results, ...curves, log })}>
        Report as HTML
      </MenuDownload>
      {view.status && (
        <MenuDownload href={file("export")}>Whole experiment, to import</MenuDownload>
      )}
    </Menu>
  );
}
