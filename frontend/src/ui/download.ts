import type { MouseEvent } from "react";
import { ApiError, unreachable } from "../api/client";
import { toast } from "./Toasts";

/** Saves what `url` points to. The browser makes `filename` safe for the user's system. */
export function download(url: string, filename: string) {
  Object.assign(document.createElement("a"), { href: url, download: filename }).click();
}

function failureIn(page: Document | null): string {
  if (!page) return unreachable().message;
  if (page.contentType !== "application/json") return "The server failed to make it.";
  return new ApiError(0, JSON.parse(page.querySelector("pre")?.textContent ?? "{}")).message;
}

/**
 * The props of a link to one of the server's files, which says so if it fails. A hidden frame asks
 * for it: the browser streams a file to disk as usual, and only a failure loads as a page.
 */
export function downloadLink(href: string) {
  const onClick = (click: MouseEvent) => {
    click.preventDefault();
    const frame = Object.assign(document.createElement("iframe"), { hidden: true, src: href });
    frame.onload = () => {
      if (frame.contentDocument?.URL === "about:blank") return;
      toast(`The file was not saved. ${failureIn(frame.contentDocument)}`);
      frame.remove();
    };
    document.body.append(frame);
  };
  return { href, onClick };
}
