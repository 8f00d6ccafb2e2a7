import { Toast } from "@base-ui/react/toast";
import { X } from "lucide-react";
import { IconButton } from "./Button";

const manager = Toast.createToastManager();

/** A passing message in the corner. A bad one stays longer. */
export function toast(message: string, tone: "good" | "bad" = "good") {
  manager.add({ title: message, type: tone, timeout: tone === "bad" ? 12_000 : 3000 });
}

function ToastList() {
  return Toast.useToastManager().toasts.map((item) => (
    <Toast.Root key={item.id} toast={item} className="popup toast row">
      <Toast.Title render={<p />} />
      <span className="push" />
      <IconButton compact icon={X} label="Dismiss" onClick={() => manager.close(item.id)} />
    </Toast.Root>
  ));
}

export function Toasts() {
  return (
    <Toast.Provider toastManager={manager}>
      <Toast.Viewport className="toasts stack">
        <ToastList />
      </Toast.Viewport>
    </Toast.Provider>
  );
}
