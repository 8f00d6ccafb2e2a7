export { type Figure, plotText } from "./figure";
export { Plot, type Range } from "./Plot";
export { exportFigure } from "./plotly";
