/** Saves what `url` points to. The browser makes `filename` safe for the user's system. */
export function download(url: string, filename: string) {
  Object.assign(document.createElement("a"), { href: url, download: filename }).click();
}
