import type { ButtonHTMLAttributes } from "preact";
import { Icon, type IconName } from "./Icon";

export interface ButtonProps extends Omit<ButtonHTMLAttributes<HTMLButtonElement>, "class" | "role"> {
  look?: "primary" | "quiet" | "danger" | undefined;
  icon?: IconName | undefined;
  /** The accessible name and tooltip, where the button's text is missing or too short to stand alone. */
  label?: string | undefined;
  class?: string | undefined;
}

export function Button({ look, icon, label, class: extra, children, ...rest }: ButtonProps) {
  const classes = ["button", look, extra, children == null && "bare"].filter(Boolean).join(" ");
  return (
    <button type="button" class={classes} aria-label={label} title={label} {...rest}>
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}
