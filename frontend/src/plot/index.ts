export { type Figure, plotText } from "./figure";
export { Plot, type Range } from "./Plot";
export { useUrlZoom } from "./useUrlZoom";
