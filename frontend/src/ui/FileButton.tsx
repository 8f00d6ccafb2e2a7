import { Upload } from "lucide-react";
import { useRef } from "react";
import { Button, type ButtonProps } from "./Button";

type FileButtonProps = ButtonProps & { accept: string; onFile: (file: File) => void };

export function FileButton({ accept, onFile, ...button }: FileButtonProps) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button icon={Upload} {...button} onClick={() => input.current?.click()} />
      <input
        ref={input}
        hidden
        type="file"
        accept={accept}
        onChange={({ target }) => {
          const file = target.files?.[0];
          if (file) onFile(file);
          // Otherwise choosing the same file again, once mended, would do nothing.
          target.value = "";
        }}
      />
    </>
  );
}
