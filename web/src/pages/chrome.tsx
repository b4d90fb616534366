import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { connectionState } from "../core/connection";
import { strings } from "../strings/common";
import { Icon } from "../ui/Icon";
import { Spinner } from "../ui/notices";

/** Long enough to read, even when the connection is back at once. */
const BANNER_LINGER_MS = 700;

export function Logo({ named = false }: { named?: boolean }) {
  return (
    <a class="logo" href="./" aria-label={strings.home}>
      <span class="logo-mark">
        <Icon name="room" />
      </span>
      {named && strings.product}
    </a>
  );
}

export function TopBar({ title, children }: { title?: string; children?: ComponentChildren }) {
  return (
    <header class="top-bar">
      <Logo named={!title} />
      <span class="top-title grow">
        <bdi>{title}</bdi>
      </span>
      {children}
    </header>
  );
}

export function ConnectionBanner() {
  const [shown, setShown] = useState(false);
  useLayoutEffect(() => {
    let timer: ReturnType<typeof setTimeout>;
    const update = () => {
      clearTimeout(timer);
      if (connectionState.value === "reconnecting") setShown(true);
      else timer = setTimeout(() => setShown(false), BANNER_LINGER_MS);
    };
    update();
    return connectionState.listen(update);
  }, []);
  return (
    <div class="connection" role="status">
      {shown && (
        <p>
          <Spinner />
          {strings.reconnecting}
        </p>
      )}
    </div>
  );
}

export function usePageTitle(title: string | undefined) {
  useLayoutEffect(() => {
    if (title) document.title = strings.pageTitle(title);
  }, [title]);
}
