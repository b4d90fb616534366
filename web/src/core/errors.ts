import type { Reason } from "../api/schemas";
import { errorStrings, reasonStrings } from "../strings/refusals";
import { Store } from "./store";

/** A refusal by the server, with the protocol's error name. Once it leaves `core/`, its message is the page's own. */
export interface Refusal extends Error {
  reason?: Reason;
  params?: object;
  retryAfterMs?: number;
}

/** The server has said that a key which this page sent is no good. */
export const keyRefused = new Store(false);

const TRANSIENT_NAMES = ["Unavailable", "Timeout", "TimeoutError", "BadConnectionError"];
const SHORT_WAIT_MS = 3000;

/** How long to wait before asking again, or undefined if the answer is final. */
export function retryDelayMs(error: Refusal, attempt: number): number | undefined {
  const jitterMs = Math.random() * 200;
  if (error.reason === "storageFull") return undefined;
  if (TRANSIENT_NAMES.includes(error.name)) return Math.min(100 * 2 ** attempt, 2000) + jitterMs;
  const waitMs = error.name === "RateLimited" ? error.retryAfterMs : undefined;
  return waitMs !== undefined && waitMs <= SHORT_WAIT_MS && attempt < 3 ? waitMs + jitterMs : undefined;
}

/** The server's own message is for programmers, and no reader sees it. */
export function refusal(error: Omit<Refusal, "message">): Refusal {
  const { name, reason, params, retryAfterMs } = error;
  if (reason === "wrongKey") keyRefused.set(true);
  const message =
    (reason && reasonStrings[reason]?.(params as never)) ??
    (errorStrings[name] ?? errorStrings.InvalidInput)(retryAfterMs);
  return Object.assign(new Error(message), { name, reason, params, retryAfterMs });
}

export const sleep = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

/** Asks until there is an answer or a final refusal. */
export async function withRetries<Answer>(ask: () => Promise<Answer>, mostRepeats = Infinity): Promise<Answer> {
  for (let attempt = 0; ; attempt++) {
    try {
      return await ask();
    } catch (error) {
      const delayMs = retryDelayMs(error as Refusal, attempt);
      if (delayMs === undefined || attempt === mostRepeats) throw refusal(error as Refusal);
      await sleep(delayMs);
    }
  }
}
