/** A refusal by the server, with the protocol's error name. */
export interface Refusal extends Error {
  retryAfterMs?: number;
}

const TRANSIENT_NAMES = ["Unavailable", "Timeout", "TimeoutError", "BadConnectionError"];
const SHORT_WAIT_MS = 3000;

/** How long to wait before asking again, or undefined if the answer is final. */
export function retryDelayMs(error: Refusal, attempt: number): number | undefined {
  const jitterMs = Math.random() * 200;
  if (TRANSIENT_NAMES.includes(error.name)) return Math.min(100 * 2 ** attempt, 2000) + jitterMs;
  const waitMs = error.name === "RateLimited" ? error.retryAfterMs : undefined;
  return waitMs !== undefined && waitMs <= SHORT_WAIT_MS && attempt < 3 ? waitMs + jitterMs : undefined;
}

export function refusal(name: string, message: string): Refusal {
  return Object.assign(new Error(message), { name });
}

export const sleep = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

/** Asks until there is an answer or a final refusal. */
export async function withRetries<Answer>(ask: () => Promise<Answer>, mostRepeats = Infinity): Promise<Answer> {
  for (let attempt = 0; ; attempt++) {
    try {
      return await ask();
    } catch (error) {
      const delayMs = retryDelayMs(error as Refusal, attempt);
      if (delayMs === undefined || attempt === mostRepeats) throw error;
      await sleep(delayMs);
    }
  }
}
