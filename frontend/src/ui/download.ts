import type { MouseEvent } from "react";
import { ApiError, type Call, unreachable, unwrap } from "../api/client";
import { toast } from "./Toasts";

/** Saves what `url` points to. The browser makes `filename` safe for the user's system. */
export function download(url: string, filename: string) {
  Object.assign(document.createElement("a"), { href: url, download: filename }).click();
}

/** Saves the file that a call such as `api.POST(...)` answers with, under the server's name for it. */
export async function downloadAnswer(call: Call<Blob>) {
  const file = await unwrap(call);
  const disposition = (await call).response.headers.get("Content-Disposition") ?? "";
  download(URL.createObjectURL(file), decodeURIComponent(disposition.split("UTF-8''")[1] ?? ""));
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
