import { Menu as Base } from "@base-ui/react/menu";
import { Check, Download, Ellipsis, type LucideIcon } from "lucide-react";
import { type ReactNode, use } from "react";
import { Button, type ButtonProps, IconButton } from "./Button";
import { DialogElement } from "./Dialog";
import { downloadLink } from "./download";

interface MenuProps extends Pick<ButtonProps, "icon" | "variant" | "compact"> {
  label: string;
  /** Show the icon (three dots unless given) without the label. */
  iconOnly?: boolean;
  children: ReactNode;
}

export function Menu({ label, iconOnly, children, ...look }: MenuProps) {
  const trigger = iconOnly ? (
    <IconButton {...look} icon={look.icon ?? Ellipsis} label={label} />
  ) : (
    <Button {...look}>{label}</Button>
  );
  return (
    <Base.Root modal={false}>
      <Base.Trigger render={trigger} />
      <Base.Portal container={use(DialogElement)}>
        <Base.Positioner positionMethod="fixed" align="end" sideOffset={4}>
          <Base.Popup className="popup menu">{children}</Base.Popup>
        </Base.Positioner>
      </Base.Portal>
    </Base.Root>
  );
}

interface MenuItemProps {
  icon?: LucideIcon;
  disabled?: boolean;
  onClick: () => void;
  children: ReactNode;
}

export function MenuItem({ icon: Icon, children, ...rest }: MenuItemProps) {
  return (
    <Base.Item className="menu-item" {...rest}>
      {Icon && <Icon />}
      {children}
    </Base.Item>
  );
}

export function MenuDownload({ href, children }: { href: string; children: ReactNode }) {
  return (
    <Base.LinkItem className="menu-item" {...downloadLink(href)} closeOnClick>
      <Download />
      {children}
    </Base.LinkItem>
  );
}

interface MenuCheckProps {
  checked: boolean;
  onChange: (checked: boolean) => void;
  children: ReactNode;
}

export function MenuCheck({ checked, onChange, children }: MenuCheckProps) {
  return (
    <Base.CheckboxItem
      className="menu-item"
      checked={checked}
      onCheckedChange={(next) => onChange(next)}
    >
      <Check />
      {children}
    </Base.CheckboxItem>
  );
}
