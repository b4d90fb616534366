import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Icon, type IconName } from "./Icon";
import { showError } from "./toasts";

/** Runs one action at a time. `busy` holds until it ends, and a refusal is shown as a toast. */
export function useAction(): [run: (action: () => unknown) => Promise<void>, busy: boolean] {
  const [busy, setBusy] = useState(false);
  async function run(action: () => unknown) {
    if (busy) return;
    try {
      const result = action();
      if (!(result instanceof Promise)) return;
      setBusy(true);
      await result;
    } catch (error) {
      showError(error);
    }
    setBusy(false);
  }
  return [run, busy];
}

interface ButtonProps {
  look?: "primary" | "plain" | "quiet" | "danger";
  size?: "small" | "large";
  icon?: IconName;
  /** The accessible name and tooltip. Required when there are no children. */
  label?: string;
  /** If it returns a promise, the button is busy until that ends, and a refusal is shown as a toast. */
  onClick?: () => unknown;
  /** Makes the button a link. */
  href?: string;
  target?: string;
  submit?: boolean;
  busy?: boolean;
  disabled?: boolean;
  pressed?: boolean;
  class?: string;
  children?: ComponentChildren;
}

export function Button(props: ButtonProps) {
  const { look = "plain", size, icon, label, onClick, children } = props;
  const [run, running] = useAction();
  const shared = {
    class: ["button", look, size, !children && "icon-only", props.class].filter(Boolean).join(" "),
    "aria-label": label,
    title: label,
    children: [icon && <Icon name={icon} />, children],
  };
  if (props.href) return <a {...shared} href={props.href} target={props.target} />;
  return (
    <button
      {...shared}
      type={props.submit ? "submit" : "button"}
      disabled={props.disabled}
      aria-busy={running || props.busy}
      aria-pressed={props.pressed}
      onClick={onClick && (() => run(onClick))}
    />
  );
}
