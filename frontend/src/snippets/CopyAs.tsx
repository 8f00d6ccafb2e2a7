import "./snippets.css";
import { Code, Download } from "lucide-react";
import { useState } from "react";
import { api, apiUrl, type Schemas, unwrap } from "../api/client";
import { useAnswer } from "../api/useAnswer";
import { Answered, Button, CopyButton, Dialog, download, Notice, Tabs } from "../ui";

type Subject = { run: string } | { experiment: string };
type Form = keyof Schemas["Snippets"];

const FORMS = [
  { value: "python", label: "Python" },
  { value: "curl", label: "curl" },
  { value: "spec_file", label: "Spec file" },
] as const;

function fetchSnippets(subject: Subject) {
  const query = { url: apiUrl("/") };
  return unwrap(
    "run" in subject
      ? api.GET("/api/runs/{run_id}/snippets", { params: { path: { run_id: subject.run }, query } })
      : api.GET("/api/experiments/{experiment_id}/snippets", {
          params: { path: { experiment_id: subject.experiment }, query },
        }),
  );
}

function Snippets({ subject }: { subject: Subject }) {
  const [form, setForm] = useState<Form>("python");
  const answer = useAnswer({
    queryKey: ["snippets", subject],
    queryFn: () => fetchSnippets(subject),
  });
  if (!answer.data) return <Answered answer={answer} />;
  const { text, caveat } = answer.data[form];
  const save = () => download(`data:application/json,${encodeURIComponent(text)}`, "spec.json");
  return (
    <>
      <div className="row">
        <Tabs label="Form" value={form} onChange={setForm} options={FORMS} />
        <span className="push" />
        {form === "spec_file" && (
          <Button icon={Download} onClick={save}>
            Save
          </Button>
        )}
        <CopyButton variant="primary" text={text} />
      </div>
      <textarea className="snippet mono" aria-label="Snippet" readOnly wrap="off" value={text} />
      {caveat && <Notice tone="warn">{caveat}</Notice>}
      <p className="small muted">
        {form === "spec_file" ? (
          <>
            <code>xcs-dashboard run spec.json</code> runs it with no server.
          </>
        ) : (
          "This starts it again on this server, flat out."
        )}
        {!caveat && " The seeds are included, so the result is the same."}
      </p>
    </>
  );
}

export function CopyAs(subject: Subject) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button icon={Code} onClick={() => setOpen(true)}>
        Copy as…
      </Button>
      {open && (
        <Dialog wide title="Repeat this from a script" onClose={() => setOpen(false)}>
          <Snippets subject={subject} />
        </Dialog>
      )}
    </>
  );
}
