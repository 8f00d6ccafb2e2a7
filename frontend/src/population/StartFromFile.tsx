import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { useNavigate } from "react-router";
import { api, fieldErrors, unwrap, upload } from "../api/client";
import type { DraftSpec } from "../api/runs";
import { useCanControl } from "../api/server";
import { SpecForm } from "../form/SpecForm";
import { ErrorNotice, FileButton, FormDialog, toast } from "../ui";

/** Starts a paused run from an exported population, and asks for its task if the file has none. */
export function StartFromFile() {
  const navigate = useNavigate();
  const [waiting, setWaiting] = useState<File>();
  const [draft, setDraft] = useState<DraftSpec>({ environment: { kind: "multiplexer" } });

  const start = async (file: File, spec?: DraftSpec) => {
    const query = { paused: true, pace: "auto" as const, spec: spec && JSON.stringify(spec) };
    const call = api.POST("/api/runs/from-population", { params: { query }, ...upload(file) });
    navigate(`/runs/${(await unwrap(call)).id}`);
  };
  const attempt = useMutation({
    mutationFn: (file: File) => start(file),
    onError: (error, file) =>
      fieldErrors(error).spec ? setWaiting(file) : toast(`${file.name}: ${error.message}`),
  });

  if (!useCanControl()) return null;
  return (
    <>
      <FileButton
        accept=".csv,.tsv,.txt,.json"
        title="Start a run with the rules of a CSV or JSON file"
        disabled={attempt.isPending}
        onFile={attempt.mutate}
      >
        Start from rules
      </FileButton>
      {waiting && (
        <FormDialog
          wide
          title="Which task are these rules for?"
          action="Start"
          submit={() => start(waiting, draft)}
          onClose={() => setWaiting(undefined)}
        >
          {(error) => (
            <>
              <SpecForm draft={draft} onChange={setDraft} />
              <ErrorNotice error={error} />
            </>
          )}
        </FormDialog>
      )}
    </>
  );
}
