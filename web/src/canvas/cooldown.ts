import type * as api from "../api/schemas";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Refusal } from "../core/errors";
import { useMe } from "../core/loading";
import { serverFacts, serverNowMs, useServerNowMs } from "../core/server";
import { useStore } from "../core/store";
import type { Canvas } from "./types";

const TICK_MS = 200;

type Me = api.CanvasMe;

/** How long this voter must wait, on the server's clock and under the canvas's present cooldown. */
export function useCooldown(id: string, canvas: Canvas) {
  const [returns, setReturns] = useState(0);
  const [paintedHereMs, setPaintedHereMs] = useState(-Infinity);
  const me = useMe<Me>(id, `${canvas.banRevision} ${returns}`).value;
  // The voter may have painted in another tab.
  useLayoutEffect(() => {
    const askAgain = () => setReturns((count) => count + 1);
    addEventListener("focus", askAgain);
    return () => removeEventListener("focus", askAgain);
  }, []);

  // The facts come with the server's time.
  useStore(serverFacts);
  const cooldownMs = canvas.cooldownSeconds * 1000;
  const readyAtMs = Math.max(me?.paintedAtMs ?? -Infinity, paintedHereMs) + cooldownMs;
  const leftMs = Math.min(Math.max(readyAtMs - serverNowMs(), 0), cooldownMs);
  useServerNowMs(leftMs > 0 ? TICK_MS : undefined);

  /** Starts the wait from the outcome of painting, and passes a refusal on. */
  async function after(painting: Promise<number>) {
    try {
      setPaintedHereMs(await painting);
    } catch (error) {
      const { name, retryAfterMs = 0 } = error as Refusal;
      if (name === "Cooldown") setPaintedHereMs(serverNowMs() + retryAfterMs - cooldownMs);
      throw error;
    }
  }
  return { leftMs, banned: me?.banned ?? false, paintedHere: paintedHereMs > -Infinity, after };
}
