import { Share2 } from "lucide-react";
import { useState } from "react";
import { apiUrl } from "../api/client";
import { useServer } from "../api/server";
import { Badge, CopyButton, Dialog, Field, IconButton, Notice } from "../ui";

const OWN_MACHINE = /^(localhost|127\.|0\.0\.0\.0|\[::1?])/;

function ReadOnlyLink({ token, sharedUrl }: { token: string; sharedUrl: string }) {
  // An address by which this page came from another machine is known to work.
  const url = new URL(OWN_MACHINE.test(location.hostname) ? sharedUrl : apiUrl("/"));
  const link = `${url}?${new URLSearchParams({ token })}${location.hash}`;
  return (
    <>
      <p>Whoever has this link sees this view live, and every other run, but can change nothing.</p>
      <Field
        label="Read-only link"
        hint="To try it, use a private window: it makes the browser that opens it read-only."
      >
        <input readOnly value={link} onFocus={({ target }) => target.select()} />
      </Field>
      {OWN_MACHINE.test(url.hostname) && (
        <Notice tone="warn">
          The link works only on this machine. Others need the server started with --host 0.0.0.0,
          or with a --public-url that they can reach.
        </Notice>
      )}
      <CopyButton variant="primary" className="push" text={link}>
        Copy link
      </CopyButton>
    </>
  );
}

export function Share() {
  const server = useServer().data;
  const [open, setOpen] = useState(false);
  if (server?.read_only) return <Badge>Read-only</Badge>;
  return (
    <>
      <IconButton icon={Share2} label="Share a read-only link" onClick={() => setOpen(true)} />
      {open && (
        <Dialog title="Let others watch" onClose={() => setOpen(false)}>
          {server?.view_token && server.shared_url ? (
            <ReadOnlyLink token={server.view_token} sharedUrl={server.shared_url} />
          ) : (
            <>
              <p>
                Only this machine can reach the dashboard now. To let a class watch, start it again
                with this option:
              </p>
              <code className="notice" data-tone="neutral">
                --host 0.0.0.0
              </code>
              <p>
                Your runs are kept. Open the link that it prints, and the read-only link will be
                here.
              </p>
            </>
          )}
        </Dialog>
      )}
    </>
  );
}
