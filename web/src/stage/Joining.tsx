import { serverFacts } from "../core/server";
import { useStore } from "../core/store";
import { stageStrings as text } from "../strings/stage";
import { Notice } from "../ui/notices";

interface Joinable {
  id: string;
  /** A room's join code. */
  code?: string;
}

export const typedAddress = (url: string): string => url.replace(/^https?:\/\/|\/$/g, "");

/** It leads to the id and not the code, whose lookup someone on the same network can hold up by guessing. */
export const useJoinLink = (id: string): string => useStore(serverFacts).url + id;

/** The link of `useJoinLink`. */
export function QrCode({ id }: { id: string }) {
  return <img class="qr" src={`qr/${id}`} alt={text.qrCode} width="200" height="200" />;
}

export function JoinCode({ id, code }: Joinable) {
  // Someone who has a code types only the site.
  const address = typedAddress(useJoinLink(code ? "" : id));
  const half = Math.ceil((code?.length ?? 0) / 2);
  return (
    <div class="join-text">
      <p class="muted">{text.joinAt}</p>
      <p class={address.length > 22 ? "join-address long" : "join-address"} dir="ltr">
        {address}
      </p>
      {code && <p class="muted">{text.withCode}</p>}
      {code && (
        <p class="join-code" dir="ltr">
          {code.slice(0, half)} {code.slice(half)}
        </p>
      )}
    </div>
  );
}

export function LoopbackNotice() {
  if (useStore(serverFacts).reachable) return null;
  return (
    <Notice tone="warning" icon="warning">
      <b>{text.loopbackTitle}</b> {text.loopbackAdvice}
      <code class="command">plenum up --listen 0.0.0.0:{location.port || 8080}</code>
      <small>{text.proxyAdvice}</small>
    </Notice>
  );
}
