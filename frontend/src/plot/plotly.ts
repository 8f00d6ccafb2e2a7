import { download } from "../ui";
import { type Figure, themed } from "./figure";

/** Plotly outweighs the rest of the page, so it is fetched only when wanted. */
export async function loadPlotly() {
  return (await import("plotly.js-cartesian-dist-min")).default;
}

/** Saves a figure for print: on white whatever the theme, and a PNG at three times the size. */
export async function exportFigure(
  figure: Figure,
  format: "svg" | "png",
  name: string,
  size = { width: 800, height: 480 },
) {
  const plotly = await loadPlotly();
  const scale = format === "png" ? 3 : 1;
  const url = await plotly.toImage(themed(figure, "light"), { format, scale, ...size });
  download(url, `${name}.${format}`);
}
