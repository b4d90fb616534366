import { useLayoutEffect } from "preact/hooks";
import { connectionCount } from "./connection";
import { Store, useRedraw } from "./store";
import { base } from "./urls";

interface ServerFacts {
  /** The base of links meant for other people. Ends in a slash. */
  url: string;
  /** False while the server listens only on loopback. */
  reachable: boolean;
  /** The public key that signs tallies, in hex. Absent until the server has answered. */
  key?: string;
  /** False where creating an item takes an account's token. */
  anyoneCreates?: boolean;
}

export const serverFacts = new Store<ServerFacts>({ url: base.href, reachable: true });

let clockOffsetMs = 0;

/** The server's time. Deadlines and cooldowns use it, because a phone's clock may be minutes out. */
export const serverNowMs = () => Date.now() + clockOffsetMs;

async function loadFacts() {
  const askedMs = Date.now();
  const response = await fetch("api/server", { cache: "no-store" });
  if (!response.ok) return;
  const facts: ServerFacts & { now: number } = await response.json();
  clockOffsetMs = facts.now - (askedMs + Date.now()) / 2;
  serverFacts.set(facts);
}

// A failure is followed by a reconnection, which tries again.
connectionCount.listen(() => void loadFacts().catch(() => undefined));

/** The server's time, redrawing the component at an interval. Pass `undefined` to stop the redrawing. */
export function useServerNowMs(intervalMs: number | undefined) {
  const redraw = useRedraw();
  useLayoutEffect(() => {
    if (intervalMs === undefined) return;
    const timer = setInterval(redraw, intervalMs);
    return () => clearInterval(timer);
  }, [intervalMs]);
  return serverNowMs();
}
