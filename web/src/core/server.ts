import type * as api from "../api/schemas";
import { useLayoutEffect } from "preact/hooks";
import { earlySnapshots } from "./arrival";
import { connectionCount } from "./connection";
import { Store, useRedraw } from "./store";
import { base } from "./urls";

/** The rest is absent until the server has answered. */
type ServerFacts = Partial<api.Server> & Pick<api.Server, "url" | "reachable">;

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
const refreshFacts = () => void loadFacts().catch(() => undefined);
connectionCount.listen(refreshFacts);
// A question that came with the page may be counting down already.
if ([...earlySnapshots.values()].some(({ fields }) => fields.closesAt)) refreshFacts();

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
