/** Colours for amounts. They grow lighter evenly, and so serve in both themes. */
export type Ramp = [number, number, number][];

/** After Matplotlib's viridis and inferno. */
export const VALUES: Ramp = [
  [68, 1, 84],
  [65, 68, 135],
  [42, 120, 142],
  [34, 168, 132],
  [122, 209, 81],
  [253, 231, 37],
];
export const ERRORS: Ramp = [
  [12, 8, 38],
  [66, 10, 104],
  [147, 38, 103],
  [221, 81, 58],
  [252, 165, 10],
  [252, 255, 164],
];

/** Red, green and blue at a share of the way along. It holds beyond the ends. */
export function shade(ramp: Ramp, share: number): number[] {
  const place = Math.min(1, Math.max(0, share)) * (ramp.length - 1);
  const [from = [], to = []] = [ramp[Math.floor(place)], ramp[Math.ceil(place)]];
  return from.map((level, channel) => level + (place % 1) * ((to[channel] ?? 0) - level));
}

export const rgb = (channels: number[]) => `rgb(${channels.map(Math.round).join(" ")})`;

export const gradient = (ramp: Ramp) => `linear-gradient(90deg, ${ramp.map(rgb).join()})`;

/** A square of shares, given from the bottom row up, as an image's address. Null is clear. */
export function picture(ramp: Ramp, side: number, shares: (number | null)[]): string {
  const image = new ImageData(side, side);
  shares.forEach((share, cell) => {
    const pixel = (side - 1 - Math.floor(cell / side)) * side + (cell % side);
    if (share !== null) image.data.set([...shade(ramp, share), 255], 4 * pixel);
  });
  const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas.toDataURL();
}
