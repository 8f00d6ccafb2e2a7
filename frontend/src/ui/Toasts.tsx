import { Toast } from "@base-ui/react/toast";
import { X } from "lucide-react";
import { IconButton } from "./Button";

const manager = Toast.createToastManager();

/** Says in the corner that something failed, where no field or view can say it. */
export function toast(message: string) {
  manager.add({ title: message, timeout: 12_000 });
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
