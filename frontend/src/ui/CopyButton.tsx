import { Check, Copy } from "lucide-react";
import { useState } from "react";
import { Button, type ButtonProps } from "./Button";

/** Copies `text`. Browsers have no clipboard API on plain HTTP, where a lab's server often is. */
export function CopyButton({ text, children = "Copy", ...button }: ButtonProps & { text: string }) {
  const [copied, setCopied] = useState(false);
  const copy = () => {
    const fill = (event: ClipboardEvent) => {
      event.clipboardData?.setData("text/plain", text);
      event.preventDefault();
      setCopied(true);
      setTimeout(() => setCopied(false), 1500);
    };
    document.addEventListener("copy", fill);
    document.execCommand("copy");
    document.removeEventListener("copy", fill);
  };
  return (
    <Button icon={copied ? Check : Copy} {...button} onClick={copy}>
      {children}
    </Button>
  );
}
