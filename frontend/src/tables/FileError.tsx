import { fieldErrors } from "../api/client";
import { Notice } from "../ui";

/** A refusal of a file is a whole sentence, which needs no field name before it. */
export function FileError({ error }: { error: Error | null }) {
  return error && <Notice tone="bad">{fieldErrors(error).file ?? error.message}</Notice>;
}
