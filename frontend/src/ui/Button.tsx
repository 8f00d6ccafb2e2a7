import type { LucideIcon } from "lucide-react";
import type { ComponentProps } from "react";
import { Link, type LinkProps } from "react-router";

interface Look {
  variant?: "plain" | "primary" | "ghost" | "danger";
  compact?: boolean;
  icon?: LucideIcon;
}

export type ButtonProps = Look & ComponentProps<"button">;

function classes(variant: Look["variant"], compact: Look["compact"], more?: string) {
  return ["button", variant, compact && "compact", more].filter(Boolean).join(" ");
}

/** Give it `aria-pressed` to make a toggle. */
export function Button({
  variant,
  compact,
  icon: Icon,
  className,
  children,
  ...rest
}: ButtonProps) {
  return (
    <button type="button" className={classes(variant, compact, className)} {...rest}>
      {Icon && <Icon />}
      {children}
    </button>
  );
}

export function IconButton({ label, ...rest }: ButtonProps & { label: string; icon: LucideIcon }) {
  return (
    <Button variant="ghost" aria-label={label} title={label} {...rest} className="icon-only" />
  );
}

export function LinkButton({ variant, compact, icon: Icon, children, ...rest }: Look & LinkProps) {
  return (
    <Link className={classes(variant, compact)} {...rest}>
      {Icon && <Icon />}
      {children}
    </Link>
  );
}
