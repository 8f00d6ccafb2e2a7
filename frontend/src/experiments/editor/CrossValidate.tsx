import { Grid2x2 } from "lucide-react";
import { useState } from "react";
import { useNavigate } from "react-router";
import { api, unwrap, upload } from "../../api/client";
import type { paths } from "../../api/schema";
import { Button, ErrorNotice, Field, FormDialog } from "../../ui";
import { editorLinkKeepingFolds } from "./keptFolds";

const FOLDS = [2, 3, 5, 10];

interface CrossValidateProps {
  file: Blob;
  options: paths["/api/tables"]["post"]["parameters"]["query"];
  disabled: boolean;
}

/** Uploads each fold of a table, and opens the editor on an experiment that takes them in turn. */
export function CrossValidate({ file, options, disabled }: CrossValidateProps) {
  const [open, setOpen] = useState(false);
  const [count, setCount] = useState(5);
  const navigate = useNavigate();
  const prepare = async () => {
    const folds = [];
    for (let fold = 1; fold <= count; fold++) {
      const params = { query: { ...options, folds: count, fold } };
      folds.push((await unwrap(api.POST("/api/tables", { ...upload(file), params }))).environment);
    }
    const spec = { base: { environment: folds[0] }, seeds: count, folds };
    navigate(await editorLinkKeepingFolds(spec));
  };
  return (
    <>
      <Button icon={Grid2x2} disabled={disabled} onClick={() => setOpen(true)}>
        Cross-validate
      </Button>
      {open && (
        <FormDialog
          title="Cross-validate"
          action="Set up the experiment"
          submit={prepare}
          onClose={() => setOpen(false)}
        >
          {(error) => (
            <>
              <Field label="Folds" hint="The rows are cut into parts, and each run holds one out">
                <select value={count} onChange={({ target }) => setCount(Number(target.value))}>
                  {FOLDS.map((each) => (
                    <option key={each}>{each}</option>
                  ))}
                </select>
              </Field>
              <ErrorNotice error={error} />
            </>
          )}
        </FormDialog>
      )}
    </>
  );
}
