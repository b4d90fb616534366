import type { ComponentChildren } from "preact";
import { strings } from "../strings/common";
import { Icon, type IconName } from "./Icon";

export function Spinner() {
  return <span class="spinner" aria-hidden="true" />;
}

export function Loading() {
  return (
    <div class="empty loading" role="status">
      <Spinner />
      <span class="visually-hidden">{strings.loading}</span>
    </div>
  );
}

/** What stands where there is nothing to show yet. */
export function Empty({ icon, title, children }: { icon: IconName; title: string; children?: ComponentChildren }) {
  return (
    <div class="empty">
      <span class="empty-icon">
        <Icon name={icon} />
      </span>
      <p class="empty-title">{title}</p>
      {children}
    </div>
  );
}

interface NoticeProps {
  tone?: "info" | "success" | "warning" | "error";
  icon?: IconName;
  children: ComponentChildren;
}

export function Notice({ tone = "info", icon, children }: NoticeProps) {
  return (
    <div class={`notice ${tone}`} role={tone === "error" ? "alert" : undefined}>
      {icon && <Icon name={icon} />}
      <div>{children}</div>
    </div>
  );
}

export function Badge({ tone, icon, children }: NoticeProps) {
  return (
    <span class={tone ? `badge ${tone}` : "badge"}>
      {icon && <Icon name={icon} />}
      {children}
    </span>
  );
}
